// npm run test:native [-- [--quick] [folder [GoogleTest filter]]]: the C++ tests, or those of one folder.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { compile, jobs } from './cmake.js';
import { run } from './shell.js';
import { providePackages } from './system-packages.js';

const { values, positionals } = parseArgs({
  options: { quick: { type: 'boolean' } },
  allowPositionals: true,
});
const [only, filter = '*'] = positionals;

providePackages(['native']);
const { folder, env } = compile(values.quick ? 'native-quick' : 'native', only ? [`${only}_tests`] : []);
if (only) run(join(folder, `tests/native/${only}_tests`), ['--gtest_brief', `--gtest_filter=${filter}`]);
else run('ctest', ['--test-dir', folder, '-j', jobs, '--output-on-failure', '--progress'], { env });
