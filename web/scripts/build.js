// npm run build [-- --dev]: builds web/dist. A development build keeps assertions and names, and links in seconds.
import { parseArgs } from 'node:util';
import { compile } from './cmake.js';
import { installDependencies } from './shell.js';

const { values } = parseArgs({ options: { dev: { type: 'boolean' } } });

installDependencies();
const { folder } = compile(values.dev ? 'wasm-dev' : 'wasm');
const { bundle } = await import('./bundle.js');
await bundle(folder);
