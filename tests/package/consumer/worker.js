importScripts('node_modules/lockstep-gpu/web/dist/lockstep.min.js', 'gather.js');
postMessage(globalThis.gather(GPU, 'webgl2'));
