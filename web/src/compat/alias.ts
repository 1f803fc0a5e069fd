import { refuse } from '../values/checks';
import { parameterNames } from '../engine';
import { toSource } from '../kernel/functions';

const NAME = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;

/** What comes before the parameters of a function or a method. */
const HEAD = /^\s*(function\b\s*)?[\p{ID_Continue}$]*\s*(?=\()/u;

function renamed(name: string, source: string): string {
  const head = HEAD.exec(source)?.[0];
  if (head?.trim()) return `function ${name}${source.slice(head.length)}`;
  const parameters = parameterNames(source).join(', ');
  return `function ${name}(${parameters}) { const arrow$ = ${source}; return arrow$(${parameters}); }`;
}

/** A function that does what `original` does, and whose source says that it is called `name`. */
export function alias<Original>(name: string, original: Original): Original {
  if (typeof name !== 'string' || !NAME.test(name)) refuse('The name of an alias', 'an identifier', name);
  const source = renamed(name, toSource(original, 'The function of an alias'));
  if (typeof original !== 'function') return source as Original;

  function forward(this: unknown, ...args: unknown[]): unknown {
    return Reflect.apply(original as () => unknown, this, args);
  }
  return Object.defineProperties(forward, {
    name: { value: name },
    length: { value: original.length },
    toString: { value: () => source },
  }) as Original;
}
