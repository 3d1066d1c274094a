// Draws nodes as boxes, in a frame that can be moved.
'use strict';

const LINE = 16;
const PADDING = 12;
const WIDEST_TEXT = 280;

// The fonts are set here and not in the style sheet, because a box is as wide as its text is measured to be.
const MONO = getComputedStyle(document.documentElement).getPropertyValue('--mono');
const FONTS = {name: `700 13px ${MONO}`, column: `13px ${MONO}`, kind: '11px system-ui, sans-serif'};
const ruler = document.createElement('canvas').getContext('2d');
const widthOf = (text, font) => Object.assign(ruler, {font}).measureText(text).width;

/** Breaks text into lines that fit a box, after a separator if there is one. Nothing is cut off, since long names often differ only at their ends. */
function wrapped(text, font) {
  const fits = line => widthOf(line, font) <= WIDEST_TEXT;
  const lines = [''];
  for (const piece of fits(text) ? [text] : text.split(/(?<=[_. ])/).flatMap(word => fits(word) ? [word] : [...word])) {
    if (!fits(lines.at(-1) + piece)) lines.push('');
    lines[lines.length - 1] += piece;
  }
  return {lines, font, height: LINE * lines.length, width: Math.max(...lines.map(line => widthOf(line, font)))};
}

const label = ({lines, font}, top, name) => svg('text', {class: name, style: {font}},
  lines.map((line, i) => svg('tspan', {x: PADDING, y: top + LINE * i + 12}, line)));

/** What the last run and the ledger say of a node, as words and as a colour. */
function standing(node) {
  const failed = node.tests.filter(test => isFailure(test.result)).length;
  const warned = node.tests.filter(test => test.result?.status === 'warn').length;
  const words = [node.result && statusWord(node.result), failed && `${counted(failed, 'test')} failed`, warned && `${counted(warned, 'test')} warned`, DRIFT[node.drift]?.word];
  const ofItself = node.result?.status ?? '';
  if (isFailure(node.result) || failed) return {words, colour: 'error'};
  return {words, colour: ofItself !== 'skipped' && (warned || node.drift) ? 'warn' : ofItself};
}

function standingInTrace(node, path) {
  return {words: [path.effects.get(node)], colour: path.certainNodes.has(node) ? '' : 'maybe'};
}

/** The texts of a node's box, and where each stands in it. */
function shapeOf(node, columns, {words, colour}) {
  const name = wrapped(node.name, FONTS.name);
  const kind = wrapped([kindOf(node), ...words].filter(Boolean).join(' · ').toLowerCase(), FONTS.kind);
  const head = name.height + kind.height + 10;
  let bottom = head;
  const rows = new Map(columns.map(column => {
    const text = wrapped(column.name, FONTS.column);
    const row = {text, top: bottom, height: text.height + 6};
    bottom += row.height;
    return [column, row];
  }));
  const widest = Math.max(86, name.width, kind.width, ...[...rows.values()].map(row => row.text.width));
  return {name, kind, head, rows, colour, width: Math.ceil(widest) + 2 * PADDING, height: bottom + (rows.size ? 6 : 0)};
}

/** A trace's links, less those that would only repeat another line between the same two boxes. */
function distinctLinks(links) {
  const seen = new Set();
  const keyOf = point => `${point.node.place}.${point.name ?? ''}`;
  const ofNodes = link => link.kind === 'rows' || link.kind === 'maybe';
  return links.filter(link => {
    const key = `${ofNodes(link) ? link.from.node.place : keyOf(link.from)}>${keyOf(link.to)}`;
    return !seen.has(key) && seen.add(key);
  });
}

/**
 * Lays boxes out, and draws them. The `chosen` nodes are marked, and the first is the `centre`. `focus` is the one whose name opens its page,
 * `columnsOf` gives the columns to list in a box, and `path` is the trace of a column.
 */
function drawing(nodes, {focus, chosen = focus ? [focus] : [], centre = chosen[0], columnsOf = () => [], path} = {}) {
  const layout = new dagre.graphlib.Graph().setGraph({rankdir: 'LR', nodesep: 18, ranksep: 56}).setDefaultEdgeLabel(() => ({}));
  const shapes = new Map(nodes.map(node => [node, shapeOf(node, columnsOf(node), path ? standingInTrace(node, path) : standing(node))]));
  shapes.forEach(({width, height}, node) => layout.setNode(node.place, {width, height}));
  const edges = nodes.flatMap(node => node.parents.filter(parent => shapes.has(parent)).map(parent => [parent, node]));
  edges.forEach(([parent, node]) => layout.setEdge(parent.place, node.place));
  dagre.layout(layout);

  const box = node => {
    const {x, y, width, height} = layout.node(node.place);
    return {left: x - width / 2, right: x + width / 2, top: y - height / 2};
  };
  const end = (point, side) => {
    const {rows, head} = shapes.get(point.node);
    const {top, height} = rows.get(point) ?? {top: 0, height: head};
    return {x: box(point.node)[side], y: box(point.node).top + top + height / 2};
  };
  // The layout's own points take a long edge round the boxes that it passes.
  const curve = (from, to, kind) => {
    const points = [end(from, 'right'), ...(layout.edge(from.node.place, to.node.place)?.points.slice(2, -2) ?? []), end(to, 'left')];
    return svg('path', {class: `edge ${kind}`, d: points.map(({x, y}, i) => {
      const last = points[i - 1];
      return last ? `C${(last.x + x) / 2},${last.y} ${(last.x + x) / 2},${y} ${x},${y}` : `M${x},${y}`;
    }).join(' ')});
  };
  const nodeLine = ([parent, node]) => curve(parent.whole, node.whole, chosen.includes(parent) || chosen.includes(node) ? 'near' : '');
  const traceLine = ({from, to, kind}) => {
    if (kind === 'maybe' || !path.certain.has(from) || !path.certain.has(to)) return curve(from, to, 'maybe');
    return curve(from, to, isWhole(to) ? kind : `lit ${kind}`);
  };
  const lines = path ? distinctLinks(path.links.filter(({from, to}) => shapes.has(from.node) && shapes.has(to.node))).map(traceLine) : edges.map(nodeLine);

  const lit = new Set(path?.columns);
  const boxes = [...shapes].map(([node, {name, kind, head, rows, colour, width, height}]) => {
    const opens = node === focus || isTest(node);
    return svg('g', {class: `box ${node.kind} ${colour}${chosen.includes(node) ? ' focus' : ''}`, transform: `translate(${box(node).left},${box(node).top})`},
      svg('rect', {class: 'frame', width, height, rx: 6}),
      svg('a', {href: opens ? pageOf(node) : address('graph', {node: node.id}), class: 'head'},
        svg('title', {}, `${node.name}: ${opens ? 'open its page' : 'focus on it'}`),
        svg('rect', {width, height: head, rx: 6}),
        label(name, 6, 'name'),
        label(kind, 5 + name.height, 'kind')),
      [...rows].map(([column, row]) => svg('a', {href: traceOf(column), class: `column${lit.has(column) ? ' lit' : ''}`},
        svg('rect', {x: 1, y: row.top, width: width - 2, height: row.height}),
        label(row.text, row.top + 3))));
  });
  return {content: svg('g', {}, lines, boxes), size: layout.graph(), centre: shapes.has(centre) && layout.node(centre.place), keepsToEdges: Boolean(path) || !chosen.length};
}

/** A frame in which a drawing is dragged and zoomed, by pointer or by keys. */
function viewport({content, size, centre, keepsToEdges}, embedded) {
  const view = {x: 0, y: 0, scale: 1};
  const show = () => content.setAttribute('transform', `translate(${view.x},${view.y}) scale(${view.scale})`);
  const move = (x, y) => show(Object.assign(view, {x: view.x + x, y: view.y + y}));
  const zoom = (factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) => {
    const scale = Math.min(2.5, Math.max(0.05, view.scale * factor));
    show(Object.assign(view, {x: x - (x - view.x) * scale / view.scale, y: y - (y - view.y) * scale / view.scale, scale}));
  };
  // Below `least` the names could not be read, so the chosen node is centred instead of the whole. Other drawings keep to the frame's edges, to show more of themselves.
  const fit = least => {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const whole = Math.min(1, (width - 32) / size.width, (height - 32) / size.height);
    const scale = Math.max(least, whole);
    const offset = (room, extent, middle) => {
      const spare = room - extent * scale;
      const centred = room / 2 - middle * scale;
      if (spare >= 0) return spare / 2;
      return keepsToEdges ? Math.min(16, Math.max(spare - 16, centred)) : centred;
    };
    show(Object.assign(view, {scale, x: offset(width, size.width, centre ? centre.x : 0), y: offset(height, size.height, centre ? centre.y : size.height / 2)}));
  };
  const bringIntoView = element => {
    const [frame, target] = [canvas.getBoundingClientRect(), element.getBoundingClientRect()];
    const shift = (start, end) => target[start] < frame[start] || target[end] > frame[end] ? (frame[start] + frame[end] - target[start] - target[end]) / 2 : 0;
    move(shift('left', 'right'), shift('top', 'bottom'));
  };
  const keys = {ArrowLeft: () => move(60, 0), ArrowRight: () => move(-60, 0), ArrowUp: () => move(0, 60), ArrowDown: () => move(0, -60),
    '+': () => zoom(1.25), '=': () => zoom(1.25), '-': () => zoom(0.8), 0: () => fit(0.05)};
  let pointer;
  let dragged = 0;
  const canvas = svg('svg', {tabindex: 0, role: 'group', 'aria-label': 'Graph. Arrow keys move it, plus and minus zoom, and 0 fits it.',
    onpointerdown: event => [pointer, dragged] = [event, 0],
    onpointermove: event => {
      if (pointer && event.buttons) {
        dragged += Math.hypot(event.clientX - pointer.clientX, event.clientY - pointer.clientY);
        move(event.clientX - pointer.clientX, event.clientY - pointer.clientY);
        pointer = event;
      }
    },
    onclick: event => event.detail && dragged > 5 && event.preventDefault(),
    ondragstart: event => event.preventDefault(),
    onwheel: event => {
      if (embedded && !event.ctrlKey) return;
      event.preventDefault();
      const frame = canvas.getBoundingClientRect();
      zoom(Math.exp(-event.deltaY / 500), event.clientX - frame.left, event.clientY - frame.top);
    },
    onkeydown: event => {
      if (keys[event.key] && !event.ctrlKey && !event.metaKey && !event.altKey) {
        event.preventDefault();
        keys[event.key]();
      }
    },
  }, content);
  new ResizeObserver(() => fit(0.7)).observe(canvas);
  // A box that is pressed takes the focus too, and must not move from under the pointer.
  const onfocusin = event => event.target.matches('a') && !event.target.matches(':active') && bringIntoView(event.target);
  const button = (label, text, key) => h('button', {type: 'button', 'aria-label': label, onclick: keys[key]}, text);
  return h('div', {class: `viewport${embedded ? ' embedded' : ''}`, onfocusin, style: embedded ? {height: `${Math.min(420, Math.max(150, size.height + 90))}px`} : {}}, canvas,
    h('div', {class: 'zoom'}, button('Zoom in', '+', '+'), button('Zoom out', '−', '-'), button('Fit the whole graph', 'Fit', 0)));
}
