// Follows columns up and down. It walks as ColumnGraph does, so that the site and `column:` on the command line agree.
// A point on the way is a column, or a node's `whole`, which stands for which rows it has and so for all its columns.
'use strict';

const isWhole = point => point === point.node.whole;

/** The links from a point to what it affects. A link's kind is a column's way, `filter`, `rows`, or `maybe` where analysis cannot tell. */
function linksDown(from) {
  const linkTo = (to, kind) => ({from, to, kind});
  const toChild = child => {
    if (child.unread) return [linkTo(child.whole, 'maybe')];
    if (isWhole(from) || child.kind === 'exposure') return [linkTo(child.whole, 'rows')];
    return child.columns.filter(column => column.uncertain && !column.from.includes(from)).map(column => linkTo(column, 'maybe'));
  };
  const known = isWhole(from) ? [] : [...from.to.map(to => linkTo(to, to.way)), ...from.filters.map(node => linkTo(node.whole, 'filter'))];
  return [...known, ...from.node.children.flatMap(toChild)];
}

/** The links into a point from what gives it its value. */
function linksUp(to) {
  const known = isWhole(to) ? [] : to.from.map(from => ({from, to, kind: to.way}));
  const guessed = isWhole(to) || to.way === 'unknown' ? to.node.parents.map(parent => ({from: parent.whole, to, kind: 'maybe'})) : [];
  return [...known, ...guessed];
}

const isCertain = link => link.kind !== 'maybe';
const affectedBy = (columns, steps, follows = () => true) => reach(columns, point => linksDown(point).filter(follows).map(link => link.to), steps);
const originsOf = (columns, steps, follows = () => true) => reach(columns, point => linksUp(point).filter(follows).map(link => link.from), steps);

/** All that gives a column its value, and all that it can affect. `effects` says in words what it does to each node. */
function trace(column) {
  const [above, below] = [originsOf([column]), affectedBy([column])];
  const [surelyAbove, surelyBelow] = [originsOf([column], Infinity, isCertain), affectedBy([column], Infinity, isCertain)];
  const certain = new Set([...surelyAbove, ...surelyBelow]);
  const certainNodes = new Set([...certain].map(point => point.node));
  const effects = new Map();
  [...above].filter(point => !certainNodes.has(point.node)).forEach(point => effects.set(point.node, 'may be an origin'));
  [...below].filter(point => isWhole(point) || !certainNodes.has(point.node)).forEach(({node}) => {
    const surely = node.kind === 'exposure' ? 'affected' : 'rows affected';
    effects.set(node, surelyBelow.has(node.whole) ? surely : 'may be affected');
  });
  const points = nearest(above, below);
  return {
    effects,
    certain,
    certainNodes,
    points,
    nodes: [...new Set(points.map(point => point.node))],
    columns: points.filter(point => !isWhole(point)),
    links: [...[...above].flatMap(linksUp), ...[...below].flatMap(linksDown)],
  };
}
