// Drives a kernel's shaders, as `compile::Routine` in native/compile/compile.h lays down.

import { type GlContext, resize, resizeDrawingBuffer } from '../../data/canvas';
import type { Layout } from '../../data/layout';
import { shapeResult } from '../../data/results';
import { inVectors, kernelOf, pack, wordsOf } from './call';
import type { Exported, ExportedInput, Surroundings, TextureFields } from './exported';
import { Drawer, newCells } from './gl-calls';

/** A live kernel's texture, or an exported one's. */
interface TextureLike extends TextureFields {
  size?: number[];
  context?: unknown;
  texture?: WebGLTexture;
  delete?(): void;
}

const sizeOf = ({ textureWidth, textureHeight }: Layout): [number, number] => [textureWidth, textureHeight];

export function load(
  exported: Exported,
  { context, canvas, constants = {} }: Surroundings<GlContext>,
): object {
  const { outputs, routines, graphical, pipeline, immutable } = exported;
  const version = exported.backend as 'webgl' | 'webgl2';
  const drawer = Drawer.on(context ?? (canvas?.getContext(version) as GlContext | null), version);
  const { gl } = drawer;
  const programs = routines.map(({ code }) => drawer.link(exported.vertexCode, code));
  const inputs = exported.inputs.filter((input) => input.isRead);
  const uploads: WebGLTexture[] = [];
  const targets: WebGLTexture[] = [];
  const latestResults: TextureLike[] = [];

  function textureOf(
    input: ExportedInput,
    unit: number,
    value: TextureLike | null | undefined,
  ): WebGLTexture {
    if (value === undefined) return uploads[unit];
    const isAlike =
      String([value?.type, value?.output, value?.size]) ===
      String([input.type, input.output, sizeOf(input.layout)]);
    if (isAlike && value?.context === gl && value.texture) return value.texture;
    const cells = newCells(input.layout);
    pack(value, input, cells);
    return (uploads[unit] = drawer.store(input.layout, cells, uploads[unit]));
  }

  // Under `pipeline` each call draws into a new texture, so that the kernel can be fed its own result.
  function prepareTarget(layout: Layout, i: number): void {
    if (graphical && !pipeline) {
      if (gl.canvas) resize(gl.canvas, ...sizeOf(layout));
      resizeDrawingBuffer(gl, ...sizeOf(layout));
    } else if (pipeline || !targets[i]) {
      targets[i] = drawer.store(layout, null);
    }
  }

  function draw(i: number, textures: WebGLTexture[], args: unknown[]): void {
    const {
      floats,
      ints,
      outputs: [output],
    } = routines[i];
    const uniform = (name: string) => gl.getUniformLocation(programs[i], name);
    gl.useProgram(programs[i]);
    textures.forEach((texture, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.uniform1i(uniform(`a${inputs[unit].index}`), unit);
    });
    if (floats.length > 0)
      gl.uniform4fv(uniform('floats'), new Float32Array(inVectors(wordsOf(floats, args))));
    if (ints.length > 0) gl.uniform4iv(uniform('ints'), new Int32Array(inVectors(wordsOf(ints, args))));
    const size = sizeOf(outputs[output].layout);
    drawer.target(targets[output]);
    gl.viewport(0, 0, ...size);
    gl.uniform4f(uniform('viewport'), 0, 0, ...size);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  function resultOf(i: number): unknown {
    const [{ layout, type, output }, texture] = [outputs[i], targets[i]];
    const toArray = () => shapeResult(drawer.read(layout, texture), layout);
    if (!pipeline) return graphical ? undefined : toArray();
    const result = {
      texture,
      type,
      size: sizeOf(layout),
      output,
      context: gl,
      toArray,
      delete: () => gl.deleteTexture(texture),
    };
    if (immutable) return result;
    latestResults[i]?.delete?.();
    return Object.assign((latestResults[i] ??= {}), result);
  }

  return kernelOf(exported, constants, {
    readPicture: () => drawer.read(outputs[0].layout, targets[0]),
    compute(args, valueOf) {
      drawer.begin();
      const textures = inputs.map((input, unit) => textureOf(input, unit, valueOf(input) as TextureLike));
      outputs.forEach(({ layout }, i) => prepareTarget(layout, i));
      routines.forEach((_, i) => draw(i, textures, args));
      if (gl.getError()) throw new Error('the driver refused a draw, an upload or a texture');
      return outputs.map((_, i) => resultOf(i));
    },
  });
}
