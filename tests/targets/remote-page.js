// The part of Playwright's `Page` that the cases, goldens and fuzzer use, for what Playwright cannot drive.
//
// A tab has `load(url)`, `close()`, and `run(expression)`, which resolves to the string that the expression
// resolves to. Arguments and results travel as JSON.

/** Runs in the page. */
async function answer(compute, argument) {
  const outcome = {};
  try {
    outcome.value = await compute(argument);
  } catch (error) {
    outcome.error = String(error?.message ?? error);
  }
  return JSON.stringify({ ...outcome, calls: globalThis.exposedCalls?.splice(0) ?? [] });
}

/** Runs in the page. */
function expose(name) {
  globalThis.exposedCalls ??= [];
  globalThis[name] = (...args) => void globalThis.exposedCalls.push({ name, args });
}

export class RemotePage {
  #tab;
  #initScripts = [];
  #exposed = new Map();

  constructor(tab) {
    this.#tab = tab;
  }

  /** Unlike Playwright's, it runs after the page's own scripts. */
  async addInitScript(script) {
    this.#initScripts.push(script);
  }

  /** Unlike Playwright's, `listener` is called when an evaluation ends, and the page gets no result. */
  async exposeFunction(name, listener) {
    this.#exposed.set(name, listener);
  }

  async goto(url) {
    await this.#tab.load(url);
    for (const name of this.#exposed.keys()) await this.evaluate(expose, name);
    for (const script of this.#initScripts) await this.evaluate(script);
  }

  async evaluate(compute, argument) {
    const text = await this.#tab.run(`(${answer})(${compute}, ${JSON.stringify(argument)})`);
    const { value, error, calls } = JSON.parse(text);
    for (const { name, args } of calls) this.#exposed.get(name)(...args);
    if (error !== undefined) throw new Error(error);
    return value;
  }
}

/** The part of Playwright's `Browser` that gives such pages. `openTab` may be async. */
export function remoteBrowser(openTab) {
  const tabs = [];
  return {
    async newPage() {
      tabs.push(await openTab());
      return new RemotePage(tabs.at(-1));
    },
    async close() {
      for (const tab of tabs.splice(0)) await tab.close();
    },
  };
}
