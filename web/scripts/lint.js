// npm run lint [-- names]: runs every linter, or those named.
import { clangTidy } from './clang-tidy.js';
import { installDependencies, stop, succeeds, tracked } from './shell.js';
import { providePackages } from './system-packages.js';

const LINTERS = {
  eslint: () => succeeds('npx', ['eslint', '--config', '.eslint.config.js', '--max-warnings', '0']),
  prettier: () => succeeds('npx', ['prettier', '--check', '.']),
  tsc: () => ['web', 'native'].every((folder) => succeeds('npx', ['tsc', '--project', folder])),
  imports: () => succeeds('npx', ['depcruise', 'web/src']),
  'clang-format': () =>
    succeeds('clang-format', ['--dry-run', '--Werror', ...tracked('*.c', '*.cpp', '*.h')]),
  'clang-tidy': clangTidy,
};

installDependencies();
providePackages(['lint']);
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(LINTERS);
const failed = [];
for (const name of names) {
  if (!Object.hasOwn(LINTERS, name))
    stop(`Unknown linter '${name}'. Choose from: ${Object.keys(LINTERS).join(', ')}.`);
  console.log(`Running ${name}`);
  if (!(await LINTERS[name]())) failed.push(name);
}
if (failed.length > 0) stop(`Failed: ${failed.join(', ')}`);
