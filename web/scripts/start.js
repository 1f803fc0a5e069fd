// Serves the demos, on PORT or 8080, or on any free port when that one is taken.
import { serve } from './serve.js';
import { root } from './shell.js';

const { url } = await serve(root, Number(process.env.PORT ?? 8080)).catch(() => serve(root));
console.log(`\nThe demos are at ${url}/demos/`);
