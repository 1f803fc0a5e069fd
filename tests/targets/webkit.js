// What remote-page.js drives: WebKitGTK, over WebDriver. Playwright can drive only its own build of WebKit.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { createServer } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { onPath } from '../../web/scripts/shell.js';

const DRIVER = 'WebKitWebDriver';
const HOST = '127.0.0.1';
const START_MS = 30_000;

/** Whoever evaluates sets the real limit. */
const SCRIPT_MS = 3_600_000;

export function requireWebKit() {
  if (onPath(DRIVER)) return;
  throw new Error(`The target 'webkit' needs ${DRIVER}. On Debian: apt-get install webkit2gtk-driver`);
}

async function freePort() {
  const server = createServer().listen(0, HOST);
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Not by `fetch`, which gives up on an answer after five minutes. */
async function command(port, method, path, body) {
  const sent = request({ host: HOST, port, method, path, agent: false }).end(body && JSON.stringify(body));
  const [response] = await once(sent, 'response');
  const { value } = await json(response);
  if (response.statusCode !== 200) throw new Error(`WebKit: ${value.error}: ${value.message}`);
  return value;
}

async function startSession(port) {
  const capabilities = { alwaysMatch: { timeouts: { script: SCRIPT_MS } } };
  for (const deadline = Date.now() + START_MS; ; await setTimeout(50)) {
    try {
      return (await command(port, 'POST', '/session', { capabilities })).sessionId;
    } catch (error) {
      if (error.code !== 'ECONNREFUSED' || Date.now() > deadline) throw error;
    }
  }
}

export async function openWebKitTab() {
  const port = await freePort();
  // In a group of its own, so that the browser's processes end with it even if they hang.
  const driver = spawn(DRIVER, [`--host=${HOST}`, `--port=${port}`], { detached: true, stdio: 'ignore' });
  function close() {
    process.off('exit', close);
    if (driver.exitCode === null && driver.signalCode === null) process.kill(-driver.pid, 'SIGKILL');
  }
  process.on('exit', close);

  const session = await startSession(port);
  const post = (path, body) => command(port, 'POST', `/session/${session}/${path}`, body);
  return {
    load: (url) => post('url', { url }),
    run: (expression) => post('execute/sync', { script: `return ${expression}`, args: [] }),
    close,
  };
}
