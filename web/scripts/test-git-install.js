// npm run test:git-install: installs the last commit from its git URL, which compiles it afresh,
// and runs the package's tests on what was installed.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root, run } from './shell.js';

const folder = mkdtempSync(join(tmpdir(), 'lockstep-git-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

writeFileSync(join(folder, 'package.json'), '{}');
run('npm', ['install', `git+${pathToFileURL(root)}`], { cwd: folder });
run(
  'tar',
  ['-czf', 'installed.tgz', '-C', 'node_modules', '--transform=s/^lockstep-gpu/package/', 'lockstep-gpu'],
  { cwd: folder },
);

const env = { ...process.env, LOCKSTEP_TARBALL: join(folder, 'installed.tgz') };
run(process.execPath, ['--test', 'tests/node/package.test.js'], { env });
run(process.execPath, ['web/scripts/test-browser.js', 'package.spec'], { env });
