// The entry point of the script tag and of importScripts.

import GPU from './index';

// A browser with WebGPU has a global of this name already.
Object.defineProperty(globalThis, 'GPU', { value: GPU, writable: true, configurable: true });
