// The page of one node or macro.
'use strict';

function factValue(id, value) {
  if (id === 'bytes') {
    const power = Math.min(4, Math.floor(Math.log2(Math.max(1, value)) / 10));
    return `${(value / 1024 ** power).toFixed(power ? 1 : 0)} ${['B', 'KB', 'MB', 'GB', 'TB'][power]}`;
  }
  if (id === 'statistics_collected') {
    const days = Math.max(0, Math.floor((new Date(PROJECT.writtenAt) - new Date(value.replace(' ', 'T') + 'Z')) / 86400000));
    return `${value.slice(0, 16)} (${days ? counted(days, 'day') : 'under a day'} old)`;
  }
  if (id === 'skew_percent') return `${value}%`;
  return typeof value === 'number' ? number(value) : value;
}

const outcome = result => [badge(result), result?.count > 0 && muted(` ${counted(result.count, 'row')}`)];

/** Only a web address becomes a link. Anything else is shown as text. */
const webLink = url => url && (/^https?:\/\//i.test(url) ? h('a', {href: url, rel: 'noopener noreferrer'}, url) : url);

function columnsOf(node, chosen) {
  const described = node.columns.some(column => column.description);
  const tested = node.columns.some(column => testsOf(column).length);
  const computed = node.parents.length > 0 || node.columns.some(column => column.way !== 'copied' || column.outside);
  const chip = test => h('a', {href: pageOf(test), class: `badge ${test.result?.status ?? ''}`, title: statusWord(test.result)},
    {pass: '✓ ', warn: '! ', fail: '✗ ', error: '✗ '}[test.result?.status], test.test.split('.').pop().replace(/^expect_column_(values_)?/, ''));
  const only = cells => cells.filter(cell => cell !== false);
  return stackedSection('Columns',
    table(only(['Name', 'Type', described && 'Description', computed && 'Comes from', tested && 'Tests']), node.columns, column => only([
      h('a', {href: traceOf(column), class: `code${column === chosen ? ' chosen' : ''}`, title: 'Trace this column'}, breakable(column.name)),
      h('span', {class: 'code muted'}, column.type),
      described && [prose(column.description), column.inherited && h('small', {class: 'muted'}, 'Inherited')],
      computed && wayOf(column),
      tested && joined(testsOf(column).map(chip), ' ')]), Infinity),
    node.conditions.length > 0 && h('p', {}, muted('Its rows are filtered, joined or grouped by '), joined(node.conditions.map(columnLink)), '.'));
}

function codeSection(node) {
  const holder = h('section');
  codeOf(node).then(code => {
    const forms = [['Template', code.template], ['Compiled', code.compiled]].filter(([, text]) => text?.trim());
    const view = h('div');
    const buttons = forms.map(([label, text]) => h('button', {type: 'button', onclick: event => {
      buttons.forEach(button => button.setAttribute('aria-pressed', button === event.target));
      view.replaceChildren(highlighted(text.trim()));
    }}, label));
    buttons[0]?.click();
    fill(holder, {}, forms.length ? [h('h2', {}, 'SQL'), h('div', {class: 'tabs'}, buttons), view] : []);
  });
  return holder;
}

function resultNotice(node) {
  if (node.result?.status === 'skipped') return h('div', {class: 'notice'}, whySkipped(node));
  const text = node.result && explanation(node.result);
  return text && h('p', {class: isProblem(node.result) ? 'notice' : 'muted'}, text);
}

function nodePage(node, query) {
  const list = (title, nodes) => nodes.length > 0 && h('div', {}, h('h3', {}, title),
    limited(nodes, 20, shown => h('ul', {}, shown.map(each => h('li', {}, link(each), muted(` ${kindOf(each)}`))))));
  // A routine names a table by its node's place, or by text if the project has no such node.
  const tables = (title, used = []) => used.length > 0 && h('div', {}, h('h3', {}, title),
    limited(used, 20, shown => h('ul', {}, shown.map(each => h('li', {}, typeof each === 'number' ? link(NODES[each]) : each)))));
  const routines = key => NODES.filter(other => other[key]?.some(each => NODES[each] === node));
  const neighbours = [list('Parents', node.parents), list('Children', node.children), tables('Reads', node.reads), tables('Writes', node.writes),
    list('Written by', routines('writes')), list('Macros', node.macros), list('Used by', node.users)];
  const drawn = DRAWN.includes(node) && node.parents.length + node.children.length > 0;
  return {title: node.label ?? node.name, kind: node.kind === 'model' ? `${kindOf(node)} model` : node.kind.replace('_', ' '), content: [
    prose(node.description),
    facts([
      ['Name', node.label && node.name], ['Relation', node.relation && [node.relation, ' ', driftBadge(node)]], ['Access view', node.accessView],
      ['Owner', node.owner], ['Tags', node.tags?.join(', ')], ['Package', node.project !== PROJECT.name && node.project],
      ['Type', node.type], ['Maturity', node.maturity], ['Address', webLink(node.url)], ['Test', node.test], ['Column', node.column],
      ['Last run', node.result && [outcome(node.result), h('div', {class: 'muted'}, `${moment(node.result.start)}, ${duration(node.result.took)}`)]],
      ['Freshness', node.freshness && [badge(node.freshness), h('div', {class: 'muted'}, freshnessText(node.freshness))]],
      ...(node.facts ?? []).map(([id, label, value]) => [label, factValue(id, value)]),
      ['File', node.file]]),
    resultNotice(node),
    node.drift && h('p', {class: 'notice'}, DRIFT[node.drift].text),
    node.unread && node.kind !== 'routine' && !isTest(node) && h('p', {class: 'notice'}, UNREAD[node.unread]),
    node.rows?.length > 1 && section('Failing rows', table(node.rows[0], node.rows.slice(1), row => row.map(value => value ?? muted('NULL')))),
    hasAccount(node) && section('Rows of the last load', accounts([node])),
    node.arguments?.length > 0 && section('Arguments', table(['Name', 'Type', 'Description'], node.arguments, each => [each.name, each.type, prose(each.description)])),
    node.columns.length > 0 && columnsOf(node, node.byName.get(query.get('column')?.toLowerCase())),
    node.tests.length > 0 && stackedSection('Tests', table(['Test', 'Last result', 'Column'], node.tests, test =>
      [[link(test), test.kind === 'unit_test' && muted(' unit test')], outcome(test.result), NODES[test.subject] === node && test.column])),
    neighbours.some(Boolean) && section(['Lineage', drawn && h('a', {href: address('graph', {node: node.id})}, 'Open in the graph')],
      drawn && neighbourhood(node), h('div', {class: 'lists'}, neighbours)),
    codeSection(node)]};
}
