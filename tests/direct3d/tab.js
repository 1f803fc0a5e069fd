// What ../targets/remote-page.js drives: a Node process for each page, whose WebGL is one long-lived host's.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { startHost } from './wine.js';

export class Direct3DTab {
  #host = null;
  #page = null;
  #isBusy = false;

  async load(url) {
    await this.#leavePage();
    this.#host ??= startHost();
    this.#page = fork(new URL('page.js', import.meta.url), [new URL(url).pathname], {
      execArgv: [],
      stdio: ['ignore', 'inherit', 'inherit', 'ipc', this.#host.requests, this.#host.replies],
    });
  }

  async run(expression) {
    const [page, host] = [this.#page, this.#host];
    const answered = new AbortController();
    const { signal } = answered;
    const ended = async () => {
      await once(page, 'exit', { signal });
      throw new Error(`The Direct3D page ended. Wine said: ${host.log()}`);
    };
    this.#isBusy = true;
    page.send(expression);
    const [value] = await Promise.race([once(page, 'message', { signal }), ended()]).finally(() =>
      answered.abort(),
    );
    this.#isBusy = false;
    return value;
  }

  async close() {
    this.#page?.kill('SIGKILL');
    this.#host?.stop();
    [this.#page, this.#host, this.#isBusy] = [null, null, false];
  }

  /** A page that does not end in good order may leave half a message in the pipes, so its host goes too. */
  async #leavePage() {
    if (this.#isBusy || !this.#page?.connected || !this.#host.isRunning()) return this.close();
    this.#page.disconnect();
    const [status] = await once(this.#page, 'exit');
    if (status !== 0) await this.close();
  }
}
