// Drives a kernel's shaders, as `compile::Pass` in native/compile/compile.h lays down.

import type { Format, ParamDescription } from '../engine';
import { type Driver, paramsOf } from './driver';
import { lines, literal } from './text';

type Texels = [internalFormat: string, format: string, type: string];

const BYTES: Texels = ['RGBA', 'RGBA', 'UNSIGNED_BYTE'];

const VERSIONS = {
  webgl: {
    extensions: ['OES_texture_float', 'WEBGL_color_buffer_float'],
    texels: { float32: ['RGBA', 'RGBA', 'FLOAT'] },
  },
  webgl2: {
    extensions: ['EXT_color_buffer_float'],
    texels: {
      float32: ['RGBA32F', 'RGBA', 'FLOAT'],
      int32: ['RGBA32I', 'RGBA_INTEGER', 'INT'],
      uint32: ['RGBA32UI', 'RGBA_INTEGER', 'UNSIGNED_INT'],
    },
  },
} satisfies Record<string, { texels: Partial<Record<Format, Texels>> } & Record<string, unknown>>;

type Version = keyof typeof VERSIONS;

/** Uniforms are set four at a time. */
const inVectors = (params: ParamDescription[]) => [
  ...params,
  ...Array.from({ length: -params.length & 3 }, () => ({ value: 0 })),
];

const setUp = (version: Version, vertexCode: string) => `
  const gl = context ?? canvas?.getContext('${version}');
  if (${version === 'webgl2' ? '!gl?.texStorage2D' : '!gl?.texImage2D || gl.texStorage2D'}) throw new Error('this kernel needs a ${version} context');
  for (const name of ${literal(VERSIONS[version].extensions)}) gl.getExtension(name);
  const [framebuffer, triangle] = [gl.createFramebuffer(), gl.createBuffer()];
  for (const pass of passes) {
    pass.program = gl.createProgram();
    for (const [type, code] of [[gl.VERTEX_SHADER, ${literal(vertexCode)}], [gl.FRAGMENT_SHADER, pass.code]]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, code);
      gl.compileShader(shader);
      gl.attachShader(pass.program, shader);
    }
    gl.bindAttribLocation(pass.program, 0, 'corner');
    gl.linkProgram(pass.program);
    if (!gl.getProgramParameter(pass.program, gl.LINK_STATUS)) throw new Error('the shader does not link here');
  }`;

const TRANSFERS = `
  const allocate = ({ elements, length }) => new globalThis[elements](length);
  const texelsOf = (data, type) => (data && type === gl.UNSIGNED_BYTE ? new Uint8Array(data.buffer) : data);
  function store(array, data) {
    const [internalFormat, format, type] = array.texels.map((name) => gl[name]);
    gl.bindTexture(gl.TEXTURE_2D, (array.texture ??= gl.createTexture()));
    for (const use of ['MIN', 'MAG']) gl.texParameteri(gl.TEXTURE_2D, gl['TEXTURE_' + use + '_FILTER'], gl.NEAREST);
    for (const axis of 'ST') gl.texParameteri(gl.TEXTURE_2D, gl['TEXTURE_WRAP_' + axis], gl.CLAMP_TO_EDGE);
    gl.texImage2D(gl.TEXTURE_2D, 0, internalFormat, ...array.size, 0, format, type, texelsOf(data, type));
  }
  function target({ texture }) {
    if (gl.isContextLost?.()) throw new Error('the context is lost');
    gl.bindFramebuffer(gl.FRAMEBUFFER, texture ? framebuffer : null);
    if (texture) gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE) throw new Error('cannot draw here');
  }
  function read(output) {
    const [data, type] = [allocate(output), gl[output.texels[2]]];
    target(output);
    gl.readPixels(0, 0, ...output.size, gl.RGBA, type, texelsOf(data, type));
    return data;
  }
  function textureOf(input, value) {
    const isLaidOutAlike = ['type', 'output', 'size'].every((key) => String(value?.[key]) === String(input[key]));
    if (isLaidOutAlike && value.context === gl && value.texture) return value.texture;
    if (!input.constant || !input.texture || value.toArray) store(input, pack(value, allocate(input), input));
    return input.texture;
  }`;

const COMPUTE = `
  function compute(args, valueOf) {
    for (let kinds = 6; kinds > 0 && gl.getError(); ) kinds--; // errors from before this call are not ours
    for (const name of 'BLEND CULL_FACE DEPTH_TEST DITHER SCISSOR_TEST STENCIL_TEST'.split(' ')) gl.disable(gl[name]);
    for (const name of ['UNPACK_FLIP_Y_WEBGL', 'UNPACK_PREMULTIPLY_ALPHA_WEBGL']) gl.pixelStorei(gl[name], false);
    for (const name of ['UNPACK_ALIGNMENT', 'PACK_ALIGNMENT']) gl.pixelStorei(gl[name], 4);
    gl.colorMask(true, true, true, true);
    const textures = inputs.map((input) => textureOf(input, valueOf(input)));
    outputs.forEach(prepare);
    gl.bindVertexArray?.(null);
    gl.bindBuffer(gl.ARRAY_BUFFER, triangle);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    for (const { program, output, floats, ints } of passes) {
      gl.useProgram(program);
      textures.forEach((texture, unit) => {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.uniform1i(gl.getUniformLocation(program, 'a' + inputs[unit].index), unit);
      });
      if (floats) gl.uniform4fv(gl.getUniformLocation(program, 'floats'), new Float32Array(floats(args)));
      if (ints) gl.uniform4iv(gl.getUniformLocation(program, 'ints'), new Int32Array(ints(args)));
      target(outputs[output]);
      gl.viewport(0, 0, ...outputs[output].size);
      gl.uniform4f(gl.getUniformLocation(program, 'viewport'), 0, 0, ...outputs[output].size);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
    if (gl.getError()) throw new Error('the driver refused a draw, an upload or a texture');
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
const PIPELINED = `
  function prepare(output) {
    output.texture = null;
    store(output, null);
  }
  function toArray(array) {
    const { shape, strides, isPicture } = array;
    if (!isPicture) return nest(read(array), shape, strides);
    return nest(Float32Array.from(read(array), (byte) => byte / 255), [shape[0], shape[1] / 4, 4], [strides[0], 4]);
  }
  function resultOf({ ...array }) {
    const { texture, type, size, output } = array;
    const methods = { toArray: () => toArray(array), delete: () => gl.deleteTexture(texture) };
    return { texture, type, size, output, context: gl, ...methods };
  }`;

const IMMUTABLE = `
  const finish = resultOf;`;

const OVERWRITTEN = `
  function finish(output) {
    output.latest?.delete();
    return Object.assign((output.latest ??= {}), resultOf(output));
  }`;

export const glDriver = (version: Version): Driver => ({
  placeOf: ({ format, textureWidth, textureHeight }) => ({
    size: [textureWidth, textureHeight],
    length: textureWidth * textureHeight * (format === 'floatBytes' ? 1 : 4),
    texels: (VERSIONS[version].texels as Partial<Record<Format, Texels>>)[format] ?? BYTES,
  }),
  fieldsOf: ({ outputs, code, floats, ints }) => [
    `output: ${outputs[0]}`,
    ...Object.entries({ floats, ints })
      .filter(([, params]) => params.length > 0)
      .map(([name, params]) => `${name}: ${paramsOf(inVectors(params))}`),
    `code: ${literal(code)}`,
  ],
  source: ({ graphical, pipeline, immutable, vertexCode }) =>
    lines(
      setUp(version, vertexCode),
      TRANSFERS,
      COMPUTE,
      pipeline ? lines(PIPELINED, immutable ? IMMUTABLE : OVERWRITTEN) : graphical ? TO_CANVAS : PLAIN,
    ),
});
