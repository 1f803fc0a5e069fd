// Drives a kernel's own WebAssembly modules, as `compile::Routine` in native/compile/compile.h lays down.

import { type Context2D, paint } from '../../data/canvas';
import { FORMATS } from '../../data/elements';
import { pixelsOf } from '../../data/images';
import { entryOf } from '../../data/modules';
import { shapeResult } from '../../data/results';
import type { ArrayDescription } from '../../engine/types';
import { kernelOf, pack, wordsOf } from './call';
import type { Exported, Surroundings } from './exported';

export function load(
  exported: Exported,
  { context, canvas, constants = {} }: Surroundings<Context2D>,
): object {
  const { inputs, outputs, routines, graphical, pipeline } = exported;
  const memory = new WebAssembly.Memory({ initial: exported.memoryPages });
  const runs = routines.map(({ code }) => {
    const module = new WebAssembly.Module(Uint8Array.from(atob(code), (byte) => byte.charCodeAt(0)));
    return entryOf(module, memory);
  });
  const cellsOf = ({ layout, address }: ArrayDescription) =>
    new FORMATS[layout.format](memory.buffer, address, layout.length);

  function show({ layout }: ArrayDescription): void {
    const target = context ?? canvas?.getContext('2d');
    if (target) paint(target, pixelsOf(readPicture(), layout.shape, false), layout.shape[1], layout.shape[0]);
  }

  function resultOf(output: ArrayDescription): unknown {
    const values = shapeResult(cellsOf(output).slice(), output.layout);
    const methods = { toArray: { value: () => values }, delete: { value: () => undefined } };
    return pipeline ? Object.defineProperties(values, methods) : values;
  }

  const readPicture = () => cellsOf(outputs[0]).slice();

  return kernelOf(exported, constants, {
    readPicture,
    compute(args, valueOf) {
      for (const input of inputs) {
        const value = valueOf(input);
        if (input.isRead && value !== undefined) pack(value, input, cellsOf(input));
      }
      routines.forEach(({ floats, ints, tiles }, i) => {
        const Floats = exported.isDouble ? Float64Array : Float32Array;
        new Floats(memory.buffer).set(wordsOf(floats, args));
        new Int32Array(memory.buffer, floats.length * Floats.BYTES_PER_ELEMENT).set(wordsOf(ints, args));
        runs[i](0, tiles[0], 0, tiles[1], 0);
      });
      return outputs.map(graphical ? show : resultOf);
    },
  });
}
