// The entry point of the script tag and of importScripts: the global `GPU`, with every export as a property.

import * as exported from './index';

// Minifying renames the classes, and people read their names.
for (const [name, value] of Object.entries(exported)) {
  if (typeof value === 'function') Object.defineProperty(value, 'name', { value: name });
}

// A browser with WebGPU has a global of this name already.
Object.defineProperty(globalThis, 'GPU', {
  value: Object.assign(exported.GPU, exported),
  writable: true,
  configurable: true,
});
