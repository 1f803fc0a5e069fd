// Mode 'dev': the function to call for each cell, with the kernel's other functions in its reach.

import { glslFunctions } from '../engine';
import { isList } from '../values/checks';
import type { AnyFunction, KernelThis } from '../values/types';
import type { Settings } from './settings';

export type Cell = number | boolean | ArrayLike<number> | undefined;
type Scope = Record<string, AnyFunction>;

export interface Linked {
  kernel: AnyFunction;
  /** What must be global while `kernel` runs. */
  globals: Scope;
}

const DECLARED_FUNCTION = /\bfunction\s+([\p{ID_Continue}$]+)/gu;

const calleesOf = ({ functions, nativeFunctions, subKernels }: Settings) => [
  ...functions,
  ...nativeFunctions,
  ...(subKernels ?? []),
];

/** In the order of `EngineKernel.capLoops`. */
export const textsOf = (source: string, settings: Settings): string[] => [
  source,
  ...calleesOf(settings).map((callee) => callee.source),
  settings.injectedNative ?? '',
];

/**
 * The user's own function keeps its breakpoints and its scope. It finds a helper that is not in that scope as a
 * global. But where its scope has the helper, it calls that with no `this`, and unseen by a kernel map.
 */
function canRunAsItIs(texts: string[], settings: Settings, names: string[]): boolean {
  const isTaken = (name: string) =>
    name in globalThis && typeof (globalThis as unknown as Scope)[name] !== 'function';
  return (
    !settings.subKernels && !texts.slice(1).some((text) => /\bthis\b/.test(text)) && !names.some(isTaken)
  );
}

/** `note` hears what each mapped function returns. Without `original`, the kernel is evaluated from its text. */
export function link(
  original: AnyFunction | undefined,
  texts: string[],
  settings: Settings,
  self: KernelThis,
  note: (output: number, cell: Cell) => void,
): Linked {
  const injected = texts[texts.length - 1];
  const scope = Object.create(null) as Scope;
  const evaluate = (text: string) => {
    const isMethod = /^\s*(?!function\b)[\p{ID_Continue}$]+\s*\(/u.test(text);
    const expression = isMethod ? `Object.values({ ${text} })[0]` : text;
    return new Function('scope', `with (scope) { ${injected}\nreturn (${expression}\n); }`).call(
      self,
      scope,
    ) as AnyFunction;
  };
  // Each is evaluated when it is first called, so one that is GLSL does no harm unless it is.
  const define = (name: string, text: string, output?: number) => {
    let callee: AnyFunction | undefined;
    scope[name] = (...args: unknown[]) => {
      const cell = (callee ??= evaluate(text)).apply(self, args) as Cell;
      if (output) note(output, isList(cell) ? Array.from(cell) : cell);
      return cell;
    };
  };
  // The user's own scope and the page's come first, as a kernel's own functions do.
  const builtIn = glslFunctions();
  const isWanted = (name: string) =>
    typeof (globalThis as unknown as Scope)[name] !== 'function' &&
    texts.some((text) => new RegExp(`(^|[^.\\w$])${name}\\s*\\(`).test(text));
  for (const [, name] of builtIn.matchAll(DECLARED_FUNCTION))
    if (isWanted(name)) define(name, `(() => { ${builtIn} return ${name}; })()`);
  for (const [, name] of injected.matchAll(DECLARED_FUNCTION)) define(name, name);
  const callees = calleesOf(settings);
  const firstMapped = callees.length - (settings.subKernels?.length ?? 0);
  callees.forEach(({ name }, i) =>
    define(name || evaluate(texts[1 + i]).name, texts[1 + i], Math.max(1 + i - firstMapped, 0)),
  );

  if (!original || !canRunAsItIs(texts, settings, Object.keys(scope)))
    return { kernel: evaluate(texts[0]), globals: {} };
  return {
    kernel: original,
    globals: Object.fromEntries(Object.entries(scope).filter(([name]) => !(name in globalThis))),
  };
}

/** Runs `action` with `members` in `owner`, and then puts back what was there. */
export function lending(owner: object, members: object, action: () => void): void {
  const before = Object.keys(members).map(
    (name) => [name, Object.getOwnPropertyDescriptor(owner, name)] as const,
  );
  Object.assign(owner, members);
  try {
    action();
  } finally {
    for (const [name, was] of before) {
      if (was) Object.defineProperty(owner, name, was);
      else Reflect.deleteProperty(owner, name);
    }
  }
}
