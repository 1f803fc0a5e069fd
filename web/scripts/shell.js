// Running other programs from the build and test scripts.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** The full path of the first of `names` that is on the PATH. */
export function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** The project's files that match `patterns`, committed or not. */
export const tracked = (...patterns) =>
  execFileSync('git', ['ls-files', '-co', '--exclude-standard', ...patterns], { cwd: root, encoding: 'utf8' })
    .split('\n')
    .filter((file) => file && existsSync(join(root, file)));

/** Ends the script with one message and no stack trace. */
export function stop(message) {
  console.error(message);
  process.exit(1);
}

/** Runs a program in the project's root and says whether it succeeded. */
export function succeeds(program, args, options) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options });
  if (error) stop(`Cannot run ${program}: ${error.message}`);
  return status === 0;
}

/** Runs a program in the project's root; if it fails, so does the script. */
export function run(program, args, options) {
  if (!succeeds(program, args, options)) stop(`Failed: ${program} ${args.join(' ')}`);
}

/** Installs the locked dependencies in a fresh clone. Import packages only after this. */
export function installDependencies() {
  if (existsSync(join(root, 'node_modules/esbuild'))) return;
  run('npm ci --include=dev --dry-run=false', [], { shell: true });
}
