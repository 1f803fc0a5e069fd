// node run_module.js <module> <memory> <four arguments>: runs the module and rewrites the memory file.
import { readFileSync, writeFileSync } from 'node:fs';

const [modulePath, memoryPath, ...args] = process.argv.slice(2);
const image = readFileSync(memoryPath);
const memory = new WebAssembly.Memory({ initial: image.length / 65536 });
new Uint8Array(memory.buffer).set(image);
const { instance } = await WebAssembly.instantiate(readFileSync(modulePath), { env: { memory } });
instance.exports.run(...args.map(Number), 0);
writeFileSync(memoryPath, new Uint8Array(memory.buffer));
