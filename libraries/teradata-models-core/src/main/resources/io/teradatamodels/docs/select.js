// The selector box. It reads a selector as teradata:list does, for the methods that need nothing but this site.
'use strict';

const prefixes = (parts, separator) => parts.map((_, i) => parts.slice(0, i + 1).join(separator));
const withProject = (node, names) => names.flatMap(name => [name, `${node.project}.${name}`]);
const fileName = node => node.file.split('/').pop();

const SELECTOR_VALUES = new Map([
  ['fqn', node => ['source', 'exposure'].includes(node.kind) ? []
    : [node.name, node.project, ...node.otherNames ?? [], ...withProject(node, prefixes([...node.folders ?? [], node.name], '.'))]],
  ['id', node => [node.id]],
  ['tag', node => node.tags ?? []],
  ['path', node => prefixes(node.file.split('/'), '/').flatMap(path => [path, path.replace(/^src\/(main|test)\//, '')])],
  ['file', node => [fileName(node), fileName(node).replace(/\.[^.]*$/, '')]],
  ['package', node => [node.project]],
  ['source', node => node.kind === 'source' ? withProject(node, [node.name, node.name.split('.')[0]]) : []],
  ['exposure', node => node.kind === 'exposure' ? withProject(node, [node.name]) : []],
  ['resource_type', node => [node.kind]],
  ['config.materialized', node => [node.materialization ?? node.kind]],
  ['result', node => node.result && node.kind !== 'unit_test' ? [node.result.status] : []],
]);
const RESULTS = ['success', 'pass', 'warn', 'fail', 'error', 'skipped', 'no-op'];
const SELECTABLE = NODES.filter(node => node.kind !== 'macro');

/** Whether text matches a value in which `*`, `?` and `[a-z]` are wildcards, in any case. */
function wildcard(value) {
  const asPattern = part => {
    if (part.startsWith('*')) return '.*';
    if (part === '?') return '.';
    return part.length > 1 ? part.replace('!', '^') : `\\${part}`;
  };
  const pattern = new RegExp(`^${value.replace(/\[!?(?:\w-\w|\w)+]|\*+|[$()+.?[\\\]^{|}]/g, asPattern)}$`, 'i');
  return text => pattern.test(text);
}

function impliedMethod(value) {
  if (/[/\\]/.test(value)) return 'path';
  return /\.(sql|csv|ya?ml)$/.test(value) ? 'file' : 'fqn';
}

function nodesNamed(method, value) {
  if (method === 'result' && !RESULTS.includes(value.toLowerCase())) {
    throw new Error(`“${value}” is not a result. The results are ${RESULTS.join(', ')}.`);
  }
  if (method === 'result' && !PROJECT.run) throw new Error(`These docs hold no run on ${PROJECT.target}.`);
  const spelt = {
    path: value.replaceAll('\\', '/').replace(/^\.\/|\/+$/g, ''),
    package: value === 'this' ? PROJECT.name : value.replaceAll('-', '_'),
  };
  const wanted = wildcard(spelt[method] ?? value);
  return SELECTABLE.filter(node => SELECTOR_VALUES.get(method)(node).some(wanted));
}

function columnsNamed(value) {
  const wanted = wildcard(value);
  const columns = DRAWN.flatMap(node => node.columns.filter(column => !column.onlyOnTarget && wanted(`${node.name}.${column.name}`)));
  if (columns.length) return columns;
  // A node whose columns are not all known may well have this one.
  const owner = value.replace(/\.[^.]*$/, '').toLowerCase();
  return DRAWN.filter(node => node.hasAllColumns === false && withProject(node, [node.name]).some(name => name.toLowerCase() === owner))
    .map(node => ({node, way: 'unknown', from: [], to: [], filters: []}));
}

/** The nodes of one term with their tests, and those from which its `+` or `@` sets out. */
function selectTerm(text) {
  const term = /^(?<needs>@)?(?:(?<upSteps>\d*)(?<up>\+))?(?:(?<method>[\w.]+):)?(?<value>[^+]+)(?:(?<down>\+)(?<downSteps>\d*))?$/.exec(text)?.groups;
  const method = term && (term.method ?? impliedMethod(term.value));
  if (!(SELECTOR_VALUES.has(method) || method === 'column') || (term.needs && (term.up || term.down))) {
    throw new Error(`“${text}” is not a selector. The methods here are ${[...SELECTOR_VALUES.keys(), 'column'].join(', ')}.`);
  }
  const steps = (plus, count) => plus ? Number(count || Infinity) : 0;
  const [up, down] = [steps(term.up, term.upSteps), steps(term.down, term.downSteps)];
  const [parents, children] = [node => node.parents, node => [...node.children, ...node.tests]];
  const columns = method === 'column' && columnsNamed(term.value);
  const named = columns ? columns.map(column => column.node) : nodesNamed(method, term.value);
  const followed = () => {
    if (term.needs) return [...reach(reach(named, children), parents)];
    if (columns) return [...originsOf(columns, up), ...affectedBy(columns, down)].map(point => point.node);
    return [...reach(named, parents, up), ...reach(named, children, down)];
  };
  return {nodes: new Set(followed().flatMap(node => [node, ...node.tests])), named, starts: term.needs || up || down ? named : []};
}

/** The nodes of a selector, in which spaces unite and commas intersect. Its starts come first, and then what is nearest to them. */
function select(text) {
  const words = text.trim().split(/\s+/).map(word => word.split(',').filter(Boolean).map(selectTerm));
  const chosen = new Set(words.flatMap(terms => SELECTABLE.filter(node => terms.length && terms.every(term => term.nodes.has(node)))));
  const starts = [...new Set(words.flat().flatMap(term => term.starts))].filter(node => chosen.has(node));
  return {starts, named: new Set(words.flat().flatMap(term => term.named)), nodes: [...new Set([...around(starts, Infinity), ...chosen])].filter(node => chosen.has(node))};
}

/** The column that a selector such as `+column:orders.amount+` follows to the end, if it is of just one. */
function columnOfSelector(text) {
  const value = /^\+?column:([^\s,+]+)\+?$/.exec(text.trim())?.[1];
  const columns = value ? columnsNamed(value) : [];
  return columns.length === 1 && columns[0].name ? columns[0] : undefined;
}
