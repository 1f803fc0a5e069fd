// Drives a kernel's own WebAssembly modules, as `compile::Pass` in native/compile/compile.h lays down.

import { type Driver, paramsOf } from './driver';
import { lines, literal } from './text';

const toBase64 = (bytes: Uint8Array) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

const setUp = (memoryPages: number) => `
  const memory = new WebAssembly.Memory({ initial: ${memoryPages} });
  const view = ({ elements, address, length }) => new globalThis[elements](memory.buffer, address, length);
  const read = (output) => view(output).slice();
  for (const pass of passes) {
    const module = new WebAssembly.Module(Uint8Array.from(atob(pass.code), (c) => c.charCodeAt(0)));
    pass.run = new WebAssembly.Instance(module, { env: { memory } }).exports.run;
  }
  function compute(args, valueOf) {
    for (const input of inputs) pack(valueOf(input), view(input), input);
    for (const pass of passes) {
      const floats = pass.floats(args);
      new Float32Array(memory.buffer).set(floats);
      new Int32Array(memory.buffer).set(pass.ints(args), floats.length);
      pass.run(0, pass.tiles[0], 0, pass.tiles[1]);
    }
    return outputs.map(finish);
  }`;

const PLAIN = `
  const finish = (output) => nest(read(output), output.shape, output.strides);`;

const PIPELINED = `
  function finish(output) {
    const values = nest(read(output), output.shape, output.strides);
    return Object.defineProperties(values, { toArray: { value: () => values }, delete: { value() {} } });
  }`;

const GRAPHICAL = `
  function finish({ shape: [height, pitch] }) {
    const target = context ?? canvas?.getContext('2d');
    if (!target) return;
    Object.assign(target.canvas, { width: pitch / 4, height });
    target.putImageData(new ImageData(run.getPixels(), pitch / 4, height), 0, 0);
  }`;

export const cpuDriver: Driver = {
  placeOf: ({ length }, address) => ({ address, length }),
  fieldsOf: ({ tiles, floats, ints, code }) => [
    `tiles: ${literal(tiles)}`,
    `floats: ${paramsOf(floats)}`,
    `ints: ${paramsOf(ints)}`,
    `code: ${literal(toBase64(code as Uint8Array))}`,
  ],
  source: ({ graphical, pipeline, memoryPages }) =>
    lines(setUp(memoryPages), graphical ? GRAPHICAL : pipeline ? PIPELINED : PLAIN),
};
