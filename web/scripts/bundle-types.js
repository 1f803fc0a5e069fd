// Gathers the shim's declarations into one file, once for each module system.
import { generateDtsBundle } from 'dts-bundle-generator';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.js';

export function bundleTypes() {
  const [declarations] = generateDtsBundle(
    [{ filePath: join(root, 'web/src/index.ts'), output: { noBanner: true, exportReferencedTypes: false } }],
    { preferredConfigPath: join(root, 'web/tsconfig.json') },
  );
  // An upper floor adds a member to a lower one's class through its module. Here they share one.
  const merged = declarations.replace(/^declare module ['"]\..*\{\n([^]*?)^\}\n/gm, (_, members) =>
    members.replace(/^\t/gm, '').replace(/^interface/gm, 'export interface'),
  );
  for (const extension of ['mts', 'cts']) {
    writeFileSync(join(root, `web/dist/lockstep.d.${extension}`), merged);
  }
}
