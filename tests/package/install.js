// Installs Lockstep as a user would, into a copy of consumer/ outside the checkout.
import { execSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../../web/scripts/shell.js';

/** Packs web/dist as it was last built, or takes the tarball that LOCKSTEP_TARBALL names. */
function tarballIn(folder) {
  if (process.env.LOCKSTEP_TARBALL) return process.env.LOCKSTEP_TARBALL;
  const command = `npm pack --silent --ignore-scripts --pack-destination "${folder}"`;
  return join(folder, execSync(command, { cwd: root, encoding: 'utf8' }).trim().split('\n').at(-1));
}

/** The package is there twice: under its own name, and as the alias "gpu.js". */
export function installPackage() {
  const folder = mkdtempSync(join(tmpdir(), 'lockstep-consumer-'));
  cpSync(new URL('consumer', import.meta.url), folder, { recursive: true });
  const tarball = tarballIn(folder);
  const dependencies = { 'lockstep-gpu': `file:${tarball}`, 'gpu.js': `file:${tarball}` };
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, dependencies }));
  execSync('npm install --silent --offline --no-audit', { cwd: folder });
  return { folder, tarball, remove: () => rmSync(folder, { recursive: true }) };
}
