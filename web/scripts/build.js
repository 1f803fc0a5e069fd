// npm run build [-- --dev]: builds web/dist and demos/dist.
// A development build keeps assertions and names, leaves out the types, and links in seconds.
import { parseArgs } from 'node:util';
import { compile } from './cmake.js';
import { installDependencies } from './shell.js';

const { dev } = parseArgs({ options: { dev: { type: 'boolean' } } }).values;

installDependencies();
const { bundle } = await import('./bundle.js');
const { bundleDemos } = await import('./bundle-demos.js');

const { folder } = compile(dev ? 'wasm-dev' : 'wasm');
await bundle(folder, { dev });
await bundleDemos();
if (!dev) (await import('./bundle-types.js')).bundleTypes();
