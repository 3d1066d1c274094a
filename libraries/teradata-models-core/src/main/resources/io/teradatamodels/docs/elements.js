// The pieces that pages are made of. Text always goes in as text.
'use strict';

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (name === 'style') Object.assign(element.style, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value);
  }
  children.flat(Infinity).filter(child => child || child === 0).forEach(child => element.append(child));
  return element;
}

const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) => fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** The only markup that data brings is Markdown, which was escaped and checked when the site was written. */
function prose(html) {
  if (!html) return html;
  const element = Object.assign(h('div', {class: 'prose'}), {innerHTML: html});
  for (const table of element.querySelectorAll('table')) {
    const frame = h('div', {class: 'scroll', tabindex: 0});
    table.replaceWith(frame);
    frame.append(table);
  }
  for (const anchor of element.querySelectorAll('a[href*="#!/"]')) {
    const hash = /^(?:\.?\/)?(?:index\.html)?(#!\/.*)/.exec(anchor.getAttribute('href'))?.[1];
    if (hash) anchor.setAttribute('href', addressOfDbt(hash));
  }
  return element;
}

const address = (path, query) => `#/${path}${query ? '?' + new URLSearchParams(query) : ''}`;
const pageOf = (node, column) => address(`node/${encodeURIComponent(node.id)}`, column && {column: column.name});
const traceOf = column => address('graph', {node: column.node.id, column: column.name});
/** Unlike decodeURIComponent, this takes a mangled address without throwing. */
const decoded = text => new URLSearchParams(`text=${text}`).get('text');

/** Where an address of dbt's site, such as `#!/model/model.shop.orders`, is here. An import may have changed the project's name in the id. */
function addressOfDbt(hash) {
  const [, section, argument = ''] = hash.split(/[?#](?!!)/)[0].split('/');
  if (!section || section === 'overview') return '#/';
  if (section === 'source_list') return address('graph', {select: `source:${decoded(argument)}`});
  const withoutProject = id => id.replace(/\.[^.]*/, '');
  const node = BY_ID.get(decoded(argument)) ?? NODES.find(each => withoutProject(each.id) === withoutProject(decoded(argument)));
  return node ? pageOf(node) : address(`node/${argument}`);
}

/** A long name may be broken after its separators, so that it is not broken inside a word. */
const breakable = name => name.length > 28 ? name.split(/(?<=[_.])/).map(part => [part, h('wbr')]) : name;

const link = node => h('a', {href: pageOf(node)}, breakable(node.name));
const columnLink = column => h('a', {href: pageOf(column.node, column)}, breakable(`${column.node.name}.${column.name}`));
const kindOf = node => (node.materialization ?? node.kind).replace('_', ' ');
const muted = text => h('span', {class: 'muted'}, text);
const number = value => value.toLocaleString('en-US');
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
const moment = instant => new Date(instant).toLocaleString(undefined, {dateStyle: 'medium', timeStyle: 'short'});
const duration = millis => millis < 60000 ? `${(millis / 1000).toFixed(2)} s` : `${Math.floor(millis / 60000)} min ${Math.floor(millis / 1000) % 60} s`;
const joined = (items, separator = ', ') => items.flatMap((item, i) => i ? [separator, item] : [item]);

const STATUS_WORDS = {success: 'Built', 'no-op': 'Unchanged', pass: 'Passed', warn: 'Warned', fail: 'Failed', error: 'Error', skipped: 'Skipped', unknown: 'Unknown'};
const statusWord = result => STATUS_WORDS[result?.status] ?? 'Not run';
const badge = result => h('span', {class: `badge ${result?.status ?? ''}`}, statusWord(result));

const DRIFT = {
  outdated: {word: 'Out of date', text: `It is older than its SQL: what is on ${PROJECT.target} was built from other SQL, config or vars than the project has now.`},
  sample: {word: 'Sample', text: `What is on ${PROJECT.target} was built from a sample of its inputs.`},
};
const driftBadge = node => node.drift && h('span', {class: 'badge warn', title: DRIFT[node.drift].text}, DRIFT[node.drift].word);

const section = (title, ...content) => h('section', {}, h('h2', {}, title), content);

/** On a phone, the cells of each row of its table stand under one another. */
const stackedSection = (title, ...content) => fill(section(title, content), {class: 'stacked'}, []);

/** A long list shows its start, and a button for the rest. */
function limited(items, most, draw) {
  const showAll = () => {
    holder.replaceChildren(draw(items));
    holder.classList.add('whole');
  };
  const more = h('button', {type: 'button', class: 'more', onclick: showAll}, `Show all ${number(items.length)}`);
  const holder = h('div', {class: 'limited'}, draw(items.slice(0, most)), items.length > most && more);
  return holder;
}

const table = (heads, items, cells, most = 100) => limited(items, most, shown => h('div', {class: 'scroll'}, h('table', {class: 'list'},
  h('thead', {}, h('tr', {}, heads.map(head => h('th', {scope: 'col'}, head)))),
  h('tbody', {}, shown.map(item => h('tr', {}, cells(item).map(cell => h('td', {}, cell))))))));

const facts = pairs => h('dl', {class: 'facts'}, pairs.filter(([, value]) => value).map(([label, value]) => h('div', {}, h('dt', {}, label), h('dd', {}, value))));

const SQL = Prism.languages.extend('sql', {
  comment: /\/\*[\s\S]*?\*\/|(?:--|##).*/,
  variable: /#\{?[a-z_]\w*\}?|\$\{?[a-z_][\w.]*\}?/i,
  string: {pattern: /'(?:''|[^'])*'/, greedy: true},
  identifier: {pattern: /"(?:""|[^"])*"/, greedy: true},
  keyword: [/\b(?:QUALIFY|SEL|LOCKING|SAMPLE|BYTEINT|NORMALIZE|EXPAND)\b/i, Prism.languages.sql.keyword],
});

function highlighted(text) {
  const draw = token => typeof token === 'string' ? token : h('span', {class: `token-${token.type}`}, [token.content].flat().map(draw));
  return h('pre', {tabindex: 0}, h('code', {}, text.length > 200000 ? text : Prism.tokenize(text, SQL).map(draw)));
}
