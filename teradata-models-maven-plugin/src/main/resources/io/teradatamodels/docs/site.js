'use strict';

// Laying out more nodes than this takes seconds, and nobody could read the result.
const LARGEST_GRAPH = 150;
const nodes = new Map(PROJECT.nodes.map(node => [node.id, { ...node, children: [] }]));
nodes.forEach(node => node.parents.forEach(id => nodes.get(id).children.push(node.id)));
const isTest = node => node.kind === 'test';
const relations = [...nodes.values()].filter(node => !isTest(node));
const lookUp = ids => ids.map(id => nodes.get(id));
const address = node => '#' + encodeURIComponent(node.id);

function element(tag, attributes, ...children) {
  const made = ['svg', 'g', 'rect', 'text', 'polyline', 'svg:a'].includes(tag)
    ? document.createElementNS('http://www.w3.org/2000/svg', tag.replace('svg:', ''))
    : document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  children.flat().forEach(child => made.append(child));
  return made;
}

// The only HTML that the page takes: Markdown, which the plugin has already made safe.
function markdown(html) {
  const block = element('div', {});
  block.innerHTML = html;
  return block;
}

const link = node => element('a', { href: address(node) }, node.name);
const section = (title, content) => content ? [element('h2', {}, title), content] : [];
const code = text => text && element('pre', {}, text);

function status(node) {
  const count = node.count === undefined || (isTest(node) && node.count === 0) ? '' : `, ${node.count.toLocaleString('en')} ${node.count === 1 ? 'row' : 'rows'}`;
  return element('span', { class: 'status ' + node.status }, (node.status || 'not run') + count);
}

function table(headings, rows) {
  return rows.length > 0 && element('table', {},
    element('tr', {}, headings.map(heading => element('th', {}, heading))),
    rows.map(row => element('tr', {}, row.map(cell => element('td', {}, cell)))));
}

function graph(shown, current) {
  const layout = new dagre.graphlib.Graph().setGraph({ rankdir: 'LR', nodesep: 16, ranksep: 36, marginx: 16, marginy: 16 });
  shown.forEach(node => layout.setNode(node.id, { width: 24 + 7.2 * Math.max(node.name.length, 9), height: 42 }));
  shown.forEach(node => node.parents.filter(id => layout.hasNode(id)).forEach(id => layout.setEdge(id, node.id, {})));
  dagre.layout(layout);
  const edges = layout.edges().map(edge => element('polyline', { points: layout.edge(edge).points.map(point => `${point.x},${point.y}`).join(' ') }));
  const boxes = shown.map(node => {
    const { x, y, width, height } = layout.node(node.id);
    return element('svg:a', { href: address(node), class: `${node.kind} ${node.materialization} ${node === current ? 'current' : ''}` },
      element('rect', { x: x - width / 2, y: y - height / 2, width, height, rx: 6 }),
      element('text', { x, y: y - 2 }, node.name),
      element('text', { x, y: y + 13 }, node.materialization));
  });
  const { width, height } = layout.graph();
  return element('div', { class: 'graph' }, element('svg', { width, height, 'aria-label': 'Dependencies, from left to right' }, edges, boxes));
}

function neighbours(node) {
  const near = new Set([node]);
  for (const direction of ['parents', 'children']) {
    let frontier = [node];
    for (let step = 0; step < 2; step++) {
      frontier = frontier.flatMap(each => lookUp(each[direction])).filter(each => !isTest(each));
      frontier.forEach(each => near.add(each));
    }
  }
  return [...near].slice(0, LARGEST_GRAPH);
}

function overview() {
  const failed = [...nodes.values()].filter(node => ['fail', 'error', 'warn'].includes(node.status));
  return [
    element('h1', {}, PROJECT.name),
    element('p', { class: 'facts' }, `${relations.length} nodes · ${nodes.size - relations.length} tests · ${PROJECT.lastRun ? 'last run ' + PROJECT.lastRun : 'not run yet'}`),
    markdown(PROJECT.overview),
    section('Needs attention', table(['Node', 'Last run'], failed.map(node => [link(node), status(node)]))),
    section('Graph', relations.length > LARGEST_GRAPH ? element('p', {}, 'Choose a node to see the graph around it.') : relations.length > 0 && graph(relations)),
    section('Nodes', table(['Name', 'Kind', 'Last run', 'Description'], relations.slice(0, 500).map(node =>
      [link(node), node.materialization, node.relation && node.kind !== 'source' ? status(node) : '', markdown(node.description)]))),
  ];
}

function page(node) {
  const tests = lookUp(node.children).filter(isTest);
  const testsOf = column => tests.filter(test => test.parents[0] === node.id && test.column.toLowerCase() === column.name.toLowerCase())
    .map(test => element('a', { href: address(test), class: 'status ' + test.status }, test.name.replace(/^source_/, '').split('_' + node.name.replace('.', '_'))[0]));
  return [
    element('h1', {}, node.name),
    element('p', { class: 'facts' }, node.status ? status(node) : '', [node.materialization, node.relation, node.file, ...node.tags].filter(Boolean).join(' · ')),
    markdown(node.description),
    section('Columns', table(['Name', 'Type', 'Tests', 'Description'], node.columns.map(column =>
      [element('code', {}, column.name), element('code', {}, column.type), testsOf(column), markdown(column.description)]))),
    section('Tests', table(['Name', 'Last run'], tests.map(test => [link(test), status(test)]))),
    section('Graph', graph(neighbours(node), node)),
    section('Template', code(node.template)),
    section('Compiled SQL', code(node.compiled)),
  ];
}

function listNodes() {
  const wanted = document.getElementById('search').value.trim().toLowerCase();
  const matches = node => [node.name, node.description, ...node.columns.map(column => column.name)].some(text => text.toLowerCase().includes(wanted));
  const found = (wanted ? [...nodes.values()] : relations).filter(matches).sort((a, b) => a.name.localeCompare(b.name));
  document.getElementById('nodes').replaceChildren(...['model', 'snapshot', 'seed', 'source', 'test'].flatMap(kind => {
    const links = found.filter(node => node.kind === kind).map(link);
    links.filter(each => each.hash === location.hash).forEach(each => each.setAttribute('aria-current', 'page'));
    return section(kind + 's', links.length > 0 && element('div', {}, links));
  }));
}

function show() {
  const node = nodes.get(decodeURIComponent(location.hash.slice(1)));
  document.title = node ? `${node.name} · ${PROJECT.name}` : PROJECT.name;
  document.getElementById('page').replaceChildren(...(node ? page(node) : overview()).flat());
  listNodes();
  scrollTo(0, 0);
}

document.getElementById('home').textContent = PROJECT.name;
document.getElementById('search').addEventListener('input', listNodes);
addEventListener('hashchange', show);
show();
