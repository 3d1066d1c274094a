// Finds nodes and columns by their names and descriptions.
'use strict';

let searchIndex;

function prepareSearch() {
  const entities = {amp: '&', lt: '<', gt: '>', quot: '"'};
  const plain = html => (html ?? '').replace(/<[^>]*>/g, '').replace(/&(amp|lt|gt|quot);/g, (_, name) => entities[name]).trim();
  const entry = (node, column, subject) => {
    const text = plain(subject.description);
    const name = subject.name.toLowerCase();
    const words = [column ? `${node.name}.${name}` : name, subject.label, subject.relation, subject.accessView, text, ...subject.tags ?? []];
    return {node, column, text, name, label: subject.label?.toLowerCase(), all: words.join(' ').toLowerCase()};
  };
  searchIndex ??= NODES.flatMap(node => [entry(node, null, node), ...node.columns.map(column => entry(node, column, column))]);
}

function closenessOf(name, word) {
  if (name === word) return 0;
  if (name.startsWith(word)) return 1;
  return name.includes(word) ? 2 : 3;
}

/** Whole names come first, then their beginnings, then any mention. Within each, nodes come before columns. Tests come last. */
function rankOf(entry, word) {
  const closeness = Math.min(closenessOf(entry.name, word), closenessOf(entry.label ?? '', word));
  if (isTest(entry.node)) return 8 + closeness;
  return 2 * closeness + (entry.column ? 1 : 0);
}

function search(query, most) {
  prepareSearch();
  const words = query.toLowerCase().trim().split(/\s+/);
  const ranks = Array.from({length: 12}, () => []);
  let total = 0;
  for (const entry of searchIndex) {
    if (words.every(word => entry.all.includes(word))) {
      const rank = ranks[rankOf(entry, words[0])];
      total++;
      if (rank.length < most) rank.push(entry);
    }
  }
  return {total, entries: ranks.flat().slice(0, most)};
}
