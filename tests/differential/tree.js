// A generated kernel is a tree with two readings: its source, and a model of it that the JavaScript
// engine runs, in which each operation also checks that its result is one that Lockstep promises.

/** `$0`, `$1`... in the templates stand for the children. A child may be swapped for any node of its type. */
export const node = (type, source, children = [], model = source) => ({ type, source, model, children });

export const block = (statements) => ({ type: 'block', children: statements });

/** `reading` is 'source' or 'model'. */
export function render(tree, reading) {
  const parts = tree.children.map((child) => render(child, reading));
  if (tree.type === 'block') return parts.join('\n');
  return tree[reading].replace(/\$(\d)/g, (_, index) => parts[index]);
}

export function indent(source) {
  let depth = 0;
  const lines = source.split('\n').filter(Boolean);
  return lines
    .map((line) => {
      if (line.startsWith('}')) depth--;
      const indented = '  '.repeat(depth) + line;
      if (line.endsWith('{')) depth++;
      return indented;
    })
    .join('\n');
}
