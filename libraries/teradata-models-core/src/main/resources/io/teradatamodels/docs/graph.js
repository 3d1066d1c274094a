// The graph's page: nodes by a selector, or the trace of one column.
'use strict';

const MOST_NODES = 60;
const MOST_ROWS = 30;

const UNREAD = {
  statements: 'It runs statements of its own, so any column that it reads may affect it.',
  query: 'Its SQL could not be followed in full, or it reads columns that nothing declares, so any column of a parent may affect it.',
};

const neighbourhood = node => viewport(drawing(around([node], 1).slice(0, 25), {focus: node}), true);

function wayOf(column) {
  const origins = joined([...column.from.map(columnLink), ...column.outside ?? []]);
  if (column.way === 'unknown') return origins.length ? [muted('Uncertain: it reads at least '), origins] : muted('Unknown: its SQL could not be followed');
  if (!origins.length) return muted(column.way === 'derived' ? 'A count or a constant' : 'Starts here');
  return [muted(column.way === 'copied' ? 'Copied from ' : 'Derived from '), origins];
}

function columnStep(column, chosen, path) {
  const item = h('li', {class: column === chosen ? 'chosen' : undefined}, h('strong', {}, columnLink(column)),
    !path.certain.has(column) && muted(' may be on the path'), h('div', {}, wayOf(column)));
  codeOf(column.node).then(code => {
    const expressions = new Map(Object.entries(code.expressions ?? {})).get(column.name.toLowerCase()) ?? [];
    fill(item, {}, [expressions.map(highlighted), column.filters.length > 0 && h('div', {}, muted('Filters, joins or groups '), joined(column.filters.map(link)))]);
  });
  return item;
}

/** Why a node as a whole is on a trace. */
function nodeStep(node, path) {
  const links = path.links.filter(each => each.to === node.whole);
  const filters = links.filter(each => each.kind === 'filter').map(each => columnLink(each.from));
  const parents = [...new Set(links.filter(each => each.kind === 'rows').map(each => each.from.node))].map(link);
  return h('li', {}, h('strong', {}, link(node)), muted(` ${path.effects.get(node) ?? 'may be an origin'}`),
    filters.length > 0 && h('div', {}, muted('Its rows are filtered, joined or grouped by '), joined(filters)),
    parents.length > 0 && h('div', {}, muted('It reads '), joined(parents)),
    node.unread && h('div', {}, muted(UNREAD[node.unread])));
}

function traceView(column) {
  const path = trace(column);
  const lit = new Set(path.columns);
  const litIn = node => node.columns.filter(each => lit.has(each));
  return {
    title: `Lineage of ${column.node.name}.${column.name}`,
    advice: 'Solid lines copy a value, dashed ones derive it, dotted ones choose rows, and amber ones are uncertain.',
    nodes: path.nodes,
    options: {focus: column.node, path, columnsOf: node => node.columns.filter((each, i) => lit.has(each) || (node === column.node && i < MOST_ROWS))},
    below: shown => h('ol', {class: 'steps', 'aria-label': 'Steps of the column'}, [...shown].sort((a, b) => a.place - b.place)
      .map(node => [litIn(node).map(each => columnStep(each, column, path)), path.points.includes(node.whole) && nodeStep(node, path)])),
  };
}

const focusView = focus => ({
  title: `Around ${focus.name}`,
  advice: 'Click a column to trace it, or the name to open its page.',
  nodes: around([focus], 2),
  options: {focus, columnsOf: node => node === focus ? node.columns.slice(0, MOST_ROWS) : []},
});

/** Tests would crowd out the rest, so only those that the selector names and that need attention are drawn, unless nothing else is selected. */
function selectionView(selector) {
  const {nodes, named, starts} = selector.trim() ? select(selector) : {nodes: DRAWN, starts: []};
  const drawn = nodes.every(isTest) ? nodes : nodes.filter(node => !isTest(node) || (named.has(node) && isProblem(node.result)));
  const column = columnOfSelector(selector);
  return {
    title: 'Graph',
    advice: [
      column ? h('a', {href: traceOf(column)}, `Trace ${column.name} step by step.`) : 'Click a node to focus on it and see its columns.',
      drawn.length < nodes.length && ` Also selected: ${counted(nodes.length - drawn.length, 'test')}.`],
    nodes: drawn,
    options: {chosen: starts},
  };
}

function graphView(query) {
  const focus = BY_ID.get(query.get('node'));
  const column = focus?.byName.get(query.get('column')?.toLowerCase());
  if (column) return traceView(column);
  if (focus) return focusView(focus);
  try {
    return selectionView(query.get('select') ?? '');
  } catch (error) {
    return {title: 'Graph', nodes: [], problem: error.message};
  }
}

function graphPage(query) {
  const view = graphView(query);
  const shown = view.nodes.slice(0, MOST_NODES);
  const note = () => {
    if (!shown.length) return view.problem ?? 'Nothing matches.';
    if (view.nodes.length > shown.length) return `Showing ${shown.length} of ${number(view.nodes.length)} nodes. Click one to see what is around it, or narrow the selector.`;
    return view.advice;
  };
  const input = h('input', {type: 'search', 'aria-label': 'Selector', placeholder: '+orders  column:orders.id+', spellcheck: 'false', value: query.get('select') ?? ''});
  return {title: view.title, wide: true, content: [
    h('form', {class: 'toolbar', onsubmit: event => {
      event.preventDefault();
      location.hash = address('graph', {select: input.value});
    }}, input, h('button', {}, 'Select'), h('span', {class: 'muted', role: 'status'}, note())),
    h('div', {class: 'stage'}, shown.length > 0 && [viewport(drawing(shown, view.options), false), view.below?.(shown)])]};
}
