export const byId = (id) => document.getElementById(id);

/** A new element. Children that are strings stay text. */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const asCell = (cell) => (cell instanceof Node ? cell : element('td', {}, cell));

/** Fills `table` from lists of text or `<td>`s. The first list, and the first item of each, are headings. */
export function fillTable(table, [heading, ...rows]) {
  const row = ([name, ...cells]) =>
    element('tr', {}, element('th', { scope: 'row' }, name), ...cells.map(asCell));
  table.replaceChildren(
    element('thead', {}, element('tr', {}, ...heading.map((text) => element('th', { scope: 'col' }, text)))),
    element('tbody', {}, ...rows.map(row)),
  );
}

export function fillSelect(select, names) {
  select.replaceChildren(...names.map((name) => new Option(name)));
}

/** A function's source, without the indentation of the place where it was written. */
export function sourceOf(fn) {
  const source = String(fn);
  const indentation = source.match(/( *)\}$/)[1];
  return source.replaceAll(`\n${indentation}`, '\n');
}
