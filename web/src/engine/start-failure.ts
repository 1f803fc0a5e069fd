// Why the native module did not load. Engines tell the causes apart only in their messages.

/** The first that matches applies: a policy's refusal is a CompileError too. */
const REASONS: [message: RegExp, reason: string][] = [
  [
    /Content.Security.Policy|\bCSP\b|disallowed by embedder/i,
    "A page with a Content-Security-Policy must allow 'wasm-unsafe-eval' in script-src.",
  ],
  [/larger than 4KB/, 'This browser is too old: on the main thread, Chrome 115 or later is needed.'],
  [/out of memory|(could not|failed to) allocate|allocation failed/i, 'There is not enough memory.'],
  [/^CompileError/, 'This JavaScript engine may be too old: WebAssembly exception handling is needed.'],
];

function reasonFor(cause: unknown): string {
  if (typeof WebAssembly === 'undefined') return 'This JavaScript engine has none, or has it turned off.';
  const reason = REASONS.find(([message]) => message.test(String(cause)))?.[1];
  return reason ? `${reason} (${String(cause)})` : String(cause);
}

export class StartFailure extends Error {
  constructor(cause: unknown) {
    super(`Lockstep could not start WebAssembly. ${reasonFor(cause)}`, { cause });
  }
}
