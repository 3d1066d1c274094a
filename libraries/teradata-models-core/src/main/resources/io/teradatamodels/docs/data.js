// Links the project's nodes and columns, and answers questions about them.
'use strict';

const NODES = PROJECT.nodes;
const BY_ID = new Map(NODES.map(node => [node.id, node]));
const isTest = node => node.kind === 'test' || node.kind === 'unit_test';
const DRAWN = NODES.filter(node => !isTest(node) && node.kind !== 'macro');

NODES.forEach((node, place) => {
  Object.assign(node, {place, children: [], tests: [], users: [], columns: node.columns ?? [], whole: {node}});
  node.byName = new Map(node.columns.map(column => [column.name.toLowerCase(), Object.assign(column, {node, to: [], filters: []})]));
});
for (const node of NODES) {
  const columnsAt = keys => keys.map(([place, name]) => NODES[place].byName.get(name)).filter(Boolean);
  node.parents = node.parents.map(place => NODES[place]);
  node.parents.forEach(parent => (isTest(node) ? parent.tests : parent.children).push(node));
  node.blockers = (node.blockers ?? []).map(place => NODES[place]);
  node.macros = (node.macros ?? []).map(place => NODES[place]);
  node.macros.forEach(macro => macro.users.push(node));
  node.conditions = columnsAt(node.conditions ?? []);
  node.conditions.forEach(column => column.filters.push(node));
  for (const column of node.columns) {
    column.from = columnsAt(column.from);
    column.from.forEach(origin => origin.to.push(column));
  }
}

/** What can be reached in so many steps, nearest first. */
function reach(start, next, steps = Infinity) {
  const reached = new Set(start);
  for (let frontier = [...start]; steps-- > 0 && frontier.length;) {
    frontier = frontier.flatMap(next).filter(each => !reached.has(each) && reached.add(each));
  }
  return reached;
}

/** Takes from each side in turn, so that a shortened list still has the nearest of both. */
function nearest(above, below) {
  const [up, down] = [[...above], [...below]];
  return [...new Set(Array.from({length: Math.max(up.length, down.length)}, (_, i) => [up[i], down[i]]).flat().filter(Boolean))];
}

const around = (nodes, steps) => nearest(reach(nodes, each => each.parents, steps), reach(nodes, each => each.children, steps));

const isFailure = result => result?.status === 'fail' || result?.status === 'error';
const isProblem = result => isFailure(result) || result?.status === 'warn';

/** The nodes of the last run. Unit tests are run apart from it. */
const RAN = NODES.filter(node => node.result && node.kind !== 'unit_test');

const testsOf = column => column.node.tests.filter(test =>
  NODES[test.subject] === column.node && test.column?.toLowerCase() === column.name.toLowerCase());

const codeFiles = new Map();

function receiveCode({first, nodes}) {
  nodes.forEach((code, i) => NODES[first + i].code = code);
}

/** A node's code. It is loaded as a script, since browsers let a page that was opened from disk fetch nothing else. */
async function codeOf(node) {
  const file = Math.floor(node.place / PROJECT.codePerFile);
  if (!codeFiles.has(file)) {
    codeFiles.set(file, new Promise(done =>
      document.head.append(Object.assign(document.createElement('script'), {src: `code/${file}.js`, onload: done, onerror: done}))));
  }
  await codeFiles.get(file);
  return node.code ?? {};
}
