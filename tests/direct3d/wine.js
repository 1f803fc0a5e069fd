// Runs host.exe under Wine.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import {
  closeSync,
  copyFileSync,
  existsSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { prefixFolder, programFolder, wineEnvironment } from './install.js';

/**
 * A prefix has one Wine server, which is tied to the display that it started on. So each host gets a prefix
 * of its own, which shares the cached one's large folders.
 */
function borrowPrefix() {
  const prefix = mkdtempSync(join(tmpdir(), 'lockstep-wine-'));
  for (const name of ['drive_c', 'dosdevices']) symlinkSync(join(prefixFolder, name), join(prefix, name));
  for (const name of ['system.reg', 'user.reg', 'userdef.reg', '.update-timestamp']) {
    copyFileSync(join(prefixFolder, name), join(prefix, name));
  }
  return prefix;
}

/** WebGL's calls block, and Node's own pipes cannot. */
function blockingPipe(path) {
  execFileSync('mkfifo', [path]);
  const bothEnds = openSync(path, 'r+'); // or opening one end would wait for the other
  const pipe = { reader: openSync(path, 'r'), writer: openSync(path, 'w') };
  closeSync(bothEnds);
  return pipe;
}

/** Returns the file descriptors that wire.js needs, and what the host has written to its standard error. */
export function startHost() {
  const prefix = borrowPrefix();
  const env = wineEnvironment(prefix);
  const [requests, replies] = ['requests', 'replies'].map((name) => blockingPipe(join(prefix, name)));
  const logFile = join(prefix, 'log');
  const stdio = [requests.reader, replies.writer, openSync(logFile, 'w')];
  const host = spawn('wine', [join(programFolder, 'host.exe')], { env, stdio });
  for (const descriptor of stdio) closeSync(descriptor);

  return {
    requests: requests.writer,
    replies: replies.reader,
    log: () => (existsSync(logFile) ? readFileSync(logFile, 'utf8') : ''),
    isRunning: () => host.exitCode === null && host.signalCode === null,
    stop() {
      host.kill('SIGKILL');
      for (const descriptor of [requests.writer, replies.reader]) closeSync(descriptor);
      for (const order of ['--kill', '--wait']) spawnSync('wineserver', [order], { env });
      rmSync(prefix, { recursive: true, force: true });
    },
  };
}
