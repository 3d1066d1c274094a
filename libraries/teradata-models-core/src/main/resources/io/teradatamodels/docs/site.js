// The frame: the overview, the tree, search, the theme, and which page an address shows.
'use strict';

const KINDS = ['model', 'source', 'seed', 'load', 'snapshot', 'routine', 'exposure', 'test', 'unit_test', 'macro'];
const byId = id => document.getElementById(id);
const ofKind = kind => NODES.filter(node => node.kind === kind);
const plural = kind => kind[0].toUpperCase() + kind.slice(1).replace('_', ' ') + 's';

function overviewPage() {
  const card = kind => h('a', {class: 'card', href: address(`all/${kind}`)}, h('strong', {}, number(ofKind(kind).length)),
    ofKind(kind).length === 1 ? plural(kind).slice(0, -1) : plural(kind));
  return {title: PROJECT.name, content: [
    prose(PROJECT.overview),
    PROJECT.notice && h('p', {class: 'notice'}, PROJECT.notice),
    h('div', {class: 'cards small'}, KINDS.filter(kind => ofKind(kind).length).map(card)),
    (PROJECT.run || PROJECT.otherTarget) && section(['Last run', h('a', {href: '#/run'}, 'Details')], PROJECT.run ? totals() : noRun()),
    section(['Coverage', h('a', {href: '#/coverage'}, 'By model')], meters()),
    DRAWN.length > 1 && DRAWN.length <= 30 && section(['Graph', h('a', {href: '#/graph'}, 'Open')], viewport(drawing(DRAWN), true)),
    h('p', {class: 'muted'}, `Written ${moment(PROJECT.writtenAt)} for the target ${PROJECT.target}${PROJECT.local ? ', a local stand-in' : ''}.`)]};
}

const listPage = kind => ({title: plural(kind), content: h('div', {class: 'stacked'}, table(['Name', 'Last run', 'Description'],
  ofKind(kind).sort((a, b) => a.name.localeCompare(b.name)),
  node => [[link(node), node.label && h('div', {}, node.label)], joined([node.result && outcome(node.result), driftBadge(node)].filter(Boolean), ' '), prose(node.description)]))});

const foldersOf = node => [...(node.project === PROJECT.name ? [] : [node.project]), ...(node.kind === 'source' ? [node.name.split('.')[0]] : node.folders ?? [])];

/** A folder is filled when it is first opened, so a large project costs nothing until then. */
function folder(label, nodes, depth, open) {
  const details = h('details', {'data-folder': label}, h('summary', {}, label, muted(number(nodes.length))));
  details.reveal = () => {
    details.open = true;
    if (details.children.length > 1) return;
    const groups = new Map();
    nodes.forEach(node => {
      const name = foldersOf(node)[depth] ?? '';
      (groups.get(name) ?? groups.set(name, []).get(name)).push(node);
    });
    fill(details, {}, [[...groups.keys()].filter(Boolean).sort().map(name => folder(name, groups.get(name), depth + 1, open)),
      (groups.get('') ?? []).sort((a, b) => a.name.localeCompare(b.name)).map(node => h('a', {href: pageOf(node), title: node.name}, breakable(node.name)))]);
  };
  details.addEventListener('toggle', () => details.open && details.reveal());
  if (open) details.reveal();
  return details;
}

function markCurrent(node, path) {
  let level = byId('tree');
  for (const name of node && !isTest(node) ? [plural(node.kind), ...foldersOf(node)] : []) {
    level = [...level.children].find(child => child.dataset.folder === name);
    level.reveal();
  }
  byId('side').querySelector('[aria-current]')?.removeAttribute('aria-current');
  const current = byId('side').querySelector(`a[href="${CSS.escape(node ? pageOf(node) : `#/${path}`)}"]`);
  current?.setAttribute('aria-current', 'page');
  current?.scrollIntoView({block: 'nearest'});
}

function showMenu(open) {
  document.body.classList.toggle('menu', open);
  byId('menu').setAttribute('aria-expanded', open);
}

/** Where the reader was on each page of the history, by the key in that entry's state. The browser cannot know, since only the main part scrolls. */
const places = new Map();
let visit;

function notePlace() {
  const main = byId('page');
  places.set(visit, {
    top: main.scrollTop,
    opened: [...main.querySelectorAll('.limited')].map(list => list.classList.contains('whole')),
    link: [...main.querySelectorAll('a')].indexOf(document.activeElement),
  });
}

function returnToPlace({top, opened, link}) {
  const main = byId('page');
  main.querySelectorAll('.limited').forEach((list, i) => opened[i] && list.querySelector(':scope > .more')?.click());
  main.querySelectorAll('a')[link]?.focus({preventScroll: true});
  main.scrollTop = top;
}

function route(event) {
  if (location.hash.startsWith('#!/')) history.replaceState(null, '', addressOfDbt(location.hash));
  notePlace();
  visit = history.state?.visit ?? `${performance.timeOrigin} ${places.size}`;
  history.replaceState({visit}, '');
  const [path, parameters] = location.hash.replace(/^#\/?/, '').split('?');
  const [name, argument = ''] = path.split('/');
  const query = new URLSearchParams(parameters);
  const node = name === 'node' && BY_ID.get(decoded(argument));
  const pages = new Map([['', overviewPage], ['graph', graphPage], ['run', runPage], ['coverage', coveragePage]]);
  const findPage = () => {
    if (node) return nodePage(node, query);
    if (name === 'all' && KINDS.includes(argument)) return listPage(argument);
    return pages.get(name)?.(query) ?? {title: 'No such page', content: h('p', {}, 'It may have been renamed or removed. Try the search.')};
  };
  const page = findPage();
  const main = byId('page');
  document.title = name ? `${page.title} · ${PROJECT.name}` : PROJECT.name;
  main.className = page.wide ? 'wide' : '';
  main.replaceChildren(h('article', {}, page.kind && h('p', {class: 'eyebrow'}, page.kind), h('h1', {}, breakable(page.title)), page.content));
  main.scrollTop = 0;
  main.querySelector('td .chosen')?.scrollIntoView({block: 'center'});
  byId('found').hidden = true;
  showMenu(false);
  markCurrent(node, path);
  if (event) main.focus({preventScroll: true});
  const place = places.get(visit);
  // A node's page has its full height only once its code is there.
  if (place && node) codeOf(node).then(() => returnToPlace(place));
  else if (place) returnToPlace(place);
}

function showFound() {
  const query = byId('search').value;
  byId('found').hidden = !query.trim();
  if (!query.trim()) return;
  const {total, entries} = search(query, 30);
  byId('found').replaceChildren(...entries.map(({node, column, text}) => h('a', {href: pageOf(node, column)},
    h('span', {}, column && muted(`${node.name}.`), (column ?? node).name, !column && node.label && muted(` ${node.label}`)), muted(column ? 'column' : kindOf(node)), text && h('small', {class: 'muted'}, text.slice(0, 200)))),
  h('p', {class: 'muted'}, total > entries.length ? `The first ${entries.length} of ${number(total)}` : counted(total, 'result')));
}

function moveInFound(event) {
  const stops = [byId('search'), ...byId('found').querySelectorAll('a')];
  const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
  if (step) {
    event.preventDefault();
    stops[stops.indexOf(document.activeElement) + step]?.focus();
  } else if (event.key === 'Enter' && event.target === stops[0] && !byId('found').hidden) {
    stops[1]?.click();
  } else if (event.key === 'Escape') {
    stops[0].focus();
    byId('found').hidden = true;
  }
}

/** Some browsers refuse storage to a page on disk, and the choice then lasts as long as the page. */
function theme(chosen) {
  try {
    if (chosen) localStorage.setItem('theme', chosen);
    chosen = localStorage.getItem('theme');
  } catch {}
  const dark = chosen ? chosen === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
  byId('theme').textContent = dark ? 'Light' : 'Dark';
}

theme();
byId('home').textContent = PROJECT.name;
fill(byId('tree'), {}, KINDS.map(kind => ofKind(kind).length > 0 && folder(plural(kind), ofKind(kind), 0, kind === 'model' && ofKind(kind).length <= 40)));
fill(byId('search'), {oninput: showFound, onclick: showFound, onfocus: prepareSearch}, []);
fill(byId('finder'), {onkeydown: moveInFound}, []);
fill(byId('theme'), {onclick: () => theme(byId('theme').textContent.toLowerCase())}, []);
fill(byId('menu'), {onclick: () => showMenu(!document.body.classList.contains('menu'))}, []);
fill(byId('skip'), {onclick: () => byId('page').focus()}, []);
addEventListener('click', event => byId('found').hidden ||= event.target !== byId('search'));
addEventListener('keydown', event => {
  if (event.key === '/' && event.target.tagName !== 'INPUT') {
    event.preventDefault();
    byId('search').focus();
    byId('search').select();
  }
});
addEventListener('hashchange', route);
route();
