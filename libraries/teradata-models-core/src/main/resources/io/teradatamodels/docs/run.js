// The last run, and coverage.
'use strict';

const CAUSES = {
  compile: 'The project, the profile or the command is wrong',
  logon: 'The logon failed',
  sql: 'A request or its rows were refused',
  test: 'A test failed',
  missing_file: 'A file is missing',
  deadline: 'Time ran out',
  interrupted: 'The run was interrupted, or is still going on',
};
const explanation = result => result.message || (result.cause ? `${CAUSES[result.cause]}.` : '');
const hasAccount = node => Object.keys(node.result?.account ?? {}).length > 0;
const endOf = node => node.result.start + node.result.took;
const freshnessText = ({newest, checkedAt, message}) => {
  if (!newest) return message;
  return newest.startsWith('0001') ? 'No rows' : `Newest row ${moment(newest)}; checked ${moment(checkedAt)}`;
};

function accounts(loads) {
  const keys = [...new Set(loads.flatMap(node => Object.keys(node.result.account)))];
  const label = key => key.replace(/^rows_(.)/, (_, first) => first.toUpperCase()).replaceAll('_', ' ');
  return table(['Load', ...keys.map(label)], loads, node => [link(node), ...keys.map(key => number(node.result.account[key] ?? 0))]);
}

/** From the node that ended last, back through whichever parent each one waited longest for. */
function criticalPath(timed) {
  const ran = new Set(timed);
  const latest = nodes => nodes.filter(node => ran.has(node)).reduce((last, node) => !last || endOf(node) > endOf(last) ? node : last, null);
  const path = [];
  for (let node = latest(timed); node; node = latest([...reach(node.parents, parent => ran.has(parent) ? [] : parent.parents)])) {
    path.unshift(node);
  }
  return path;
}

function timeline() {
  // A node's own tests run inside its time.
  const inside = test => test.parents.some(node => node.result?.thread === test.result.thread && node.result.start <= test.result.start && endOf(node) > test.result.start);
  const timed = RAN.filter(node => !['skipped', 'no-op'].includes(node.result.status) && !(isTest(node) && inside(node)));
  const path = criticalPath(timed);
  const critical = new Set(path);
  const first = timed.reduce((least, node) => Math.min(least, node.result.start), Infinity);
  const span = Math.max(1, timed.reduce((most, node) => Math.max(most, endOf(node) - first), 0));
  const threads = [...new Set(timed.map(node => node.result.thread))].sort((a, b) => a.localeCompare(b, 'en', {numeric: true}));
  const bar = node => h('a', {href: pageOf(node), class: `bar ${node.result.status}${critical.has(node) ? ' critical' : ''}`, tabindex: -1,
    title: `${node.name}: ${duration(node.result.took)}`, style: {left: `${100 * (node.result.start - first) / span}%`, width: `${100 * node.result.took / span}%`}},
  node.result.took / span > 0.07 && node.name);
  return timed.length > 0 && section('Timeline',
    h('div', {class: 'timeline'},
      threads.map((thread, i) => [muted(`Thread ${i + 1}`), h('div', {class: 'lane'}, timed.filter(node => node.result.thread === thread).map(bar))]),
      h('span'), h('div', {class: 'axis muted'}, [0, 0.5, 1].map(share => h('span', {}, duration(share * span))))),
    h('h3', {}, 'The critical path, in strong colour above'),
    table(['Node', 'Started after', 'Took'], path, node => [link(node), duration(node.result.start - first), duration(node.result.took)], 15));
}

function totals() {
  const results = [...RAN.map(node => node.result), ...PROJECT.run.operations];
  const failedUnitTests = NODES.filter(node => node.kind === 'unit_test' && isFailure(node.result)).length;
  return h('p', {}, joined(Object.keys(STATUS_WORDS).map(status => [status, results.filter(result => result.status === status).length])
    .filter(([, count]) => count).map(([status, count]) => h('span', {class: `badge ${status}`}, status === 'error' ? counted(count, 'error') : `${number(count)} ${STATUS_WORDS[status].toLowerCase()}`)), ' '),
  muted(` on ${PROJECT.run.target}, ${moment(PROJECT.run.startedAt)}, in ${duration(PROJECT.run.took)} `),
  failedUnitTests > 0 && h('span', {class: 'badge fail'}, `${counted(failedUnitTests, 'unit test')} failed`));
}

/** What the run was asked to do, where that changes what its results mean. */
function runFacts() {
  const {cause, arguments: given} = PROJECT.run;
  const manners = [given.which === 'clone' && 'a clone', given.empty && 'with no rows', given.sample && `from the sample ${given.sample}`, given.atomic && 'atomic',
    given.skipUnchanged && 'skipping unchanged nodes', given.fullRefresh && 'a full refresh', given.failFast && 'stopping at the first failure'];
  return facts([['Verdict', cause ? `Failed. ${CAUSES[cause]}.` : 'Succeeded'], ['Run date', given.runDate], ['Selected', given.select ?? given.selector], ['Excluded', given.exclude],
    ['Run as', manners.filter(Boolean).join(', ')]]);
}

const FAILED_OPERATIONS = (PROJECT.run?.operations ?? []).filter(isFailure);
const FAILED = RAN.filter(node => isFailure(node.result));

/** A node that no failure above it blocked was stopped with the run as a whole: by a hook, the deadline, failFast, or an atomic run's failure. */
function whySkipped(node) {
  const few = names => [joined(names.slice(0, 5)), names.length > 5 && ` and ${number(names.length - 5)} more`];
  if (node.blockers.length) return ['Blocked by ', few(node.blockers.map(link))];
  const failures = [...FAILED_OPERATIONS.map(result => result.name), ...FAILED.map(link)];
  if (node.result.message) return [node.result.message, failures.length > 0 && h('div', {}, 'What failed: ', few(failures))];
  if (PROJECT.run.cause === 'interrupted') return 'The run was interrupted, or is still going on, and has no result for it.';
  if (FAILED_OPERATIONS.some(result => result.cause === 'deadline')) return 'The deadline passed before it started.';
  return ['The run stopped before it started', failures.length > 0 && [', after the failure of ', few(failures)]];
}

/** What went wrong comes first, so that it is drawn however large the run was. */
function runGraph() {
  const ran = DRAWN.filter(node => node.result || node.tests.some(test => test.kind === 'test' && isProblem(test.result)));
  const troubled = ran.filter(node => standing(node).colour === 'error');
  const between = DRAWN.filter(node => !node.result && node.parents.some(parent => parent.result) && node.children.some(child => child.result));
  const all = new Set([...ran, ...between]);
  const nodes = [...new Set([...around(troubled, Infinity), ...all])].filter(node => all.has(node));
  return nodes.length > 1 && section('Graph', nodes.length > MOST_NODES && h('p', {class: 'muted'}, `Showing ${MOST_NODES} of ${number(nodes.length)} nodes.`),
    viewport(drawing(nodes.slice(0, MOST_NODES), {centre: troubled[0]}), true));
}

const noRun = () => h('p', {class: PROJECT.otherTarget ? 'notice' : 'muted'}, PROJECT.otherTarget
  ? `The last run was on ${PROJECT.otherTarget}, and these docs describe ${PROJECT.target}, so its results are left out. To see them, write the docs with -Dteradata.target=${PROJECT.otherTarget}.`
  : 'There had been no run when these docs were written.');

function runPage() {
  const ofStatus = status => RAN.filter(node => node.result.status === status);
  const listed = (title, heads, items, cells, most) => items.length > 0 && stackedSection(title, table(heads, items, cells, most));
  const message = result => h('span', {class: 'message'}, result.message);
  const problems = [...(PROJECT.run?.operations ?? []).map(result => [result.name, result]), ...[...FAILED, ...ofStatus('warn')].map(node => [link(node), node.result])];
  const skipped = ofStatus('skipped').sort((a, b) => isTest(a) - isTest(b));
  const unitTests = NODES.filter(node => node.kind === 'unit_test').sort((a, b) => isFailure(b.result) - isFailure(a.result));
  const explained = ofStatus('success').filter(node => node.result.message);
  const loads = RAN.filter(hasAccount);
  return {title: 'Last run', content: [
    PROJECT.run ? [totals(), runFacts()] : noRun(),
    listed('Failures and warnings', ['Node', 'Result', 'Cause', 'Message'], problems, ([name, result]) => [name, badge(result), CAUSES[result.cause], message(result)]),
    listed('Skipped', ['Node', 'Kind', 'Why'], skipped, node => [link(node), muted(kindOf(node)), whySkipped(node)], 30),
    runGraph(),
    listed('Out of date or sampled', ['Node', 'State', 'Why'], NODES.filter(node => node.drift), node => [link(node), driftBadge(node), DRIFT[node.drift].text], 30),
    listed('Unit tests', ['Test', 'Result', 'When', 'Message'], unitTests, node => [link(node), badge(node.result), node.result && moment(node.result.start), node.result && message(node.result)], 30),
    listed('Why they ran', ['Node', 'Result', 'Reason'], explained, node => [link(node), badge(node.result), message(node.result)], 15),
    listed('Unchanged since their last good build', ['Node', 'Kind'], ofStatus('no-op'), node => [link(node), muted(kindOf(node))], 15),
    timeline(),
    loads.length > 0 && section('Loads', accounts(loads)),
    listed('Freshness', ['Source', 'Result', 'Detail'], NODES.filter(node => node.freshness), node => [link(node), badge(node.freshness), freshnessText(node.freshness)])]};
}

const MODELS = DRAWN.filter(node => node.kind === 'model' || node.kind === 'snapshot');

function meters() {
  const columns = MODELS.flatMap(node => node.columns);
  const meter = (label, all, test) => {
    const count = all.filter(test).length;
    return h('div', {class: 'card'}, h('strong', {}, all.length ? `${Math.floor(100 * count / all.length)}%` : '–'), label,
      h('progress', {max: all.length || 1, value: count, 'aria-label': label}), muted(`${number(count)} of ${number(all.length)}`));
  };
  return h('div', {class: 'cards'}, meter('Models tested', MODELS, node => node.tests.length), meter('Models described', MODELS, node => node.description),
    meter('Columns tested', columns, column => testsOf(column).length), meter('Columns described', columns, column => column.description));
}

function coveragePage() {
  const share = (node, test) => `${node.columns.filter(test).length} of ${node.columns.length}`;
  const covered = node => Boolean(node.tests.length) + Boolean(node.description);
  return {title: 'Coverage', content: [meters(), section('Models and snapshots, least covered first',
    table(['Model', 'Tests', 'Described', 'Columns tested', 'Columns described'], [...MODELS].sort((a, b) => covered(a) - covered(b) || a.name.localeCompare(b.name)), node =>
      [link(node), node.tests.length || muted('None'), node.description ? 'Yes' : muted('No'), share(node, column => testsOf(column).length), share(node, column => column.description)]))]};
}
