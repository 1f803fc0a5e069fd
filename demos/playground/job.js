// From the text of the fields to what the worker runs.
import { javascriptLanguage } from '@codemirror/lang-javascript';

const parse = (text) => javascriptLanguage.parser.parse(text);

function readJson(text, complaint) {
  try {
    // A key needs no quotes, as in JavaScript.
    return JSON.parse(text.replace(/(?<=[{,]\s*)[\p{ID_Start}$_][\p{ID_Continue}$]*(?=\s*:)/gu, '"$&"'));
  } catch {
    throw new Error(complaint);
  }
}

function readOutput(text) {
  const sizes = readJson(`[${text}]`, 'The output size must be numbers, such as 4, 2 or [4, 2].');
  if (sizes.length !== 1 || typeof sizes[0] !== 'object' || sizes[0] === null) return sizes;
  const [size] = sizes;
  return Array.isArray(size) ? size : [size.x, size.y, size.z].filter((length) => length !== undefined);
}

const readConstants = (text) =>
  readJson(
    text.trim().startsWith('{') ? text : `{${text}}`,
    'The constants must be names with JSON values, such as gain: 2, taps: [1, 2, 1].',
  );

/** Gives `{ name, source, offset }` for each `function f() {}` and each `const f = () => {}`. */
function readHelpers(text) {
  const helpers = [];
  for (let node = parse(text).topNode.firstChild; node; node = node.nextSibling) {
    if (node.type.isSkipped || node.name === ';') continue;
    const name = node.getChild('VariableDefinition');
    const fn =
      node.name === 'FunctionDeclaration'
        ? node
        : (node.getChild('ArrowFunction') ?? node.getChild('FunctionExpression'));
    if (!name || !fn) {
      const line = text.slice(0, node.from).split('\n').length;
      throw new Error(`Line ${line} of the helpers is not a function with a name.`);
    }
    helpers.push({
      name: text.slice(name.from, name.to),
      source: text.slice(fn.from, fn.to),
      offset: fn.from,
    });
  }
  return helpers;
}

/** Whether the code, and not a comment in it, has a part for which `test(kind, text)` holds. */
function has(code, test) {
  let found = false;
  parse(code).iterate({ enter: ({ name, from, to }) => void (found ||= test(name, code.slice(from, to))) });
  return found;
}

export function readJob({ source, helpers, args, constants, output, mode }) {
  const code = `(${source}\n);\n${helpers}`;
  return {
    mode,
    source,
    args: readJson(`[${args}]`, 'The arguments must be JSON values with commas between them.'),
    hasLoops: has(code, (kind) => ['for', 'while'].includes(kind)),
    settings: {
      output: readOutput(output),
      constants: readConstants(constants),
      functions: readHelpers(helpers),
      graphical: has(code, (kind, text) => kind === 'MemberExpression' && /^this\s*\.\s*color$/.test(text)),
    },
  };
}
