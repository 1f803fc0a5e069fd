// Drives a kernel's shaders, as `compile::Pass` in native/compile/compile.h lays down.

import type { Format } from '../engine';
import type { Driver } from './driver';
import { lines, literal, multilineLiteral } from './text';

type Texels = [internalFormat: string, format: string, type: string];

const BYTES: Texels = ['RGBA', 'RGBA', 'UNSIGNED_BYTE'];

const VERSIONS = {
  webgl: {
    extensions: ['OES_texture_float', 'WEBGL_color_buffer_float'],
    vertexShader: 'attribute vec4 p; void main() { gl_Position = p; }',
    texels: { float32: ['RGBA', 'RGBA', 'FLOAT'] },
  },
  webgl2: {
    extensions: ['EXT_color_buffer_float'],
    vertexShader: '#version 300 es\nin vec4 p; void main() { gl_Position = p; }',
    texels: {
      float32: ['RGBA32F', 'RGBA', 'FLOAT'],
      int32: ['RGBA32I', 'RGBA_INTEGER', 'INT'],
      uint32: ['RGBA32UI', 'RGBA_INTEGER', 'UNSIGNED_INT'],
    },
  },
} satisfies Record<string, { texels: Partial<Record<Format, Texels>> } & Record<string, unknown>>;

type Version = keyof typeof VERSIONS;

const setUp = (version: Version) => `
  const gl = context ?? canvas?.getContext('${version}');
  if (!gl || 'texStorage2D' in gl !== ${version === 'webgl2'}) throw new Error('this kernel needs a ${version} context');
  ${literal(VERSIONS[version].extensions)}.forEach((name) => gl.getExtension(name));
  const framebuffer = gl.createFramebuffer(), triangle = gl.createBuffer();
  for (const pass of passes) {
    pass.program = gl.createProgram();
    for (const [type, source] of [[gl.VERTEX_SHADER, ${literal(VERSIONS[version].vertexShader)}], [gl.FRAGMENT_SHADER, pass.code]]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, source), gl.compileShader(shader), gl.attachShader(pass.program, shader);
    }
    gl.bindAttribLocation(pass.program, 0, 'p'), gl.linkProgram(pass.program);
    if (!gl.getProgramParameter(pass.program, gl.LINK_STATUS)) throw new Error('this context cannot run the kernel');
  }
  const allocate = ({ elements, size, texels }) => new globalThis[elements](size[0] * size[1] * (elements === 'Float32Array' && texels[2] !== 'FLOAT' ? 1 : 4));
  const typed = (data, { texels }) => (texels[2] === 'UNSIGNED_BYTE' ? new Uint8Array(data.buffer) : data);
  function store(array, data) {
    gl.bindTexture(gl.TEXTURE_2D, (array.texture ??= gl.createTexture()));
    for (const name of ['MIN_FILTER', 'MAG_FILTER', 'WRAP_S', 'WRAP_T']) gl.texParameteri(gl.TEXTURE_2D, gl['TEXTURE_' + name], name[0] === 'W' ? gl.CLAMP_TO_EDGE : gl.NEAREST);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl[array.texels[0]], ...array.size, 0, gl[array.texels[1]], gl[array.texels[2]], data && typed(data, array));
  }
  function target({ texture }) {
    gl.bindFramebuffer(gl.FRAMEBUFFER, texture ? framebuffer : null);
    if (texture) gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE) throw new Error('the context is lost, or cannot hold the output');
  }
  function read(output, data = allocate(output)) {
    target(output), gl.readPixels(0, 0, ...output.size, gl.RGBA, gl[output.texels[2]], typed(data, output));
    return data;
  }
  function compute(args, valueOf) {
    for (const name of ['BLEND', 'CULL_FACE', 'DEPTH_TEST', 'DITHER', 'SCISSOR_TEST', 'STENCIL_TEST']) gl.disable(gl[name]);
    for (const [name, value] of [['UNPACK_FLIP_Y_WEBGL', 0], ['UNPACK_PREMULTIPLY_ALPHA_WEBGL', 0], ['UNPACK_ALIGNMENT', 4], ['PACK_ALIGNMENT', 4]]) gl.pixelStorei(gl[name], value);
    gl.colorMask(true, true, true, true), gl.bindVertexArray?.(null), gl.bindBuffer(gl.ARRAY_BUFFER, triangle);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0), gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    const textures = inputs.map((input) => {
      const value = valueOf(input);
      if (value?.texture && value.context === gl && ['type', 'output', 'size'].every((key) => '' + value[key] === '' + input[key])) return value.texture;
      if (!input.constant || !input.texture || value.toArray) store(input, pack(value, allocate(input), input));
      return input.texture;
    });
    outputs.forEach(prepare);
    textures.forEach((texture, unit) => (gl.activeTexture(gl.TEXTURE0 + unit), gl.bindTexture(gl.TEXTURE_2D, texture)));
    for (const { program, output, floats, ints } of passes) {
      const place = (name) => gl.getUniformLocation(program, name), padded = (words) => [...words, 0, 0, 0].slice(0, (words.length + 3) & ~3);
      gl.useProgram(program), inputs.forEach(({ index }, unit) => gl.uniform1i(place('a' + index), unit));
      if (place('floats')) gl.uniform4fv(place('floats'), new Float32Array(padded(floats(args))));
      if (place('ints')) gl.uniform4iv(place('ints'), new Int32Array(padded(ints(args))));
      target(outputs[output]), gl.viewport(0, 0, ...outputs[output].size), gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
    return outputs.map(finish);
  }`;

const PLAIN = `
  const prepare = (output) => output.texture ?? store(output, null);
  const finish = (output) => nest(read(output), output.shape, output.strides);`;

const TO_CANVAS = `
  function prepare({ size: [width, height] }) {
    if (gl.drawingBufferWidth === width && gl.drawingBufferHeight === height) return;
    gl.getExtension('STACKGL_resize_drawingbuffer')?.resize(width, height);
    if (gl.canvas) Object.assign(gl.canvas, { width, height });
  }
  const finish = () => undefined;`;

/** Each call draws into a new texture, so that the kernel can be fed its own result. */
const pipelined = (immutable: boolean) => `
  const prepare = (output) => ((output.texture = null), store(output, null));
  function finish(output) {
    const made = { ...output }, { texture, type, size, shape, strides } = made;
    const pixels = () => nest(Float32Array.from(read(made), (byte) => byte / 255), [shape[0], shape[1] / 4, 4], [strides[0], 4]);
    const toArray = () => (made.isPicture ? pixels() : nest(read(made), shape, strides));
    const result = { texture, type, size, output: made.output, context: gl, toArray, delete: () => gl.deleteTexture(texture) };
    ${immutable ? 'return result;' : 'output.latest?.delete();\n    return Object.assign((output.latest ??= {}), result);'}
  }`;

export const glDriver = (version: Version): Driver => ({
  placeOf: ({ format, textureWidth, textureHeight }) => ({
    size: [textureWidth, textureHeight],
    texels: (VERSIONS[version].texels as Partial<Record<Format, Texels>>)[format] ?? BYTES,
  }),
  fieldsOf: ({ outputs, code }) => `output: ${outputs[0]}, code: ${multilineLiteral(code as string)}`,
  source: ({ graphical, pipeline, immutable }) =>
    lines(setUp(version), pipeline ? pipelined(immutable) : graphical ? TO_CANVAS : PLAIN),
});
