// The WebGL methods that ask about a context's state. context.js says what a method is given.
import { GL } from './constants.js';
import { callForInt, callForOutput, callForString, toFill } from './wire.js';

export const UNMASKED = { UNMASKED_VENDOR_WEBGL: 0x9245, UNMASKED_RENDERER_WEBGL: 0x9246 };

const valuesOf = (names) => names.map((name) => GL[name]);

const STRINGS = new Map([
  ...valuesOf(['VENDOR', 'RENDERER', 'VERSION', 'SHADING_LANGUAGE_VERSION']).map((name) => [name, name]),
  [UNMASKED.UNMASKED_VENDOR_WEBGL, GL.VENDOR],
  [UNMASKED.UNMASKED_RENDERER_WEBGL, GL.RENDERER],
]);

const BOOLEANS = valuesOf([
  ...['BLEND', 'CULL_FACE', 'DEPTH_TEST', 'DITHER', 'SCISSOR_TEST', 'STENCIL_TEST', 'RASTERIZER_DISCARD'],
  ...[
    'SAMPLE_ALPHA_TO_COVERAGE',
    'SAMPLE_COVERAGE',
    'TRANSFORM_FEEDBACK_ACTIVE',
    'TRANSFORM_FEEDBACK_PAUSED',
  ],
  ...['VERTEX_ATTRIB_ARRAY_ENABLED', 'VERTEX_ATTRIB_ARRAY_NORMALIZED'],
  ...['COMPILE_STATUS', 'LINK_STATUS', 'DELETE_STATUS'],
]);

const KINDS_BOUND = new Map([
  [GL.ARRAY_BUFFER_BINDING, 'Buffer'],
  [GL.ELEMENT_ARRAY_BUFFER_BINDING, 'Buffer'],
  [GL.PIXEL_PACK_BUFFER_BINDING, 'Buffer'],
  [GL.PIXEL_UNPACK_BUFFER_BINDING, 'Buffer'],
  [GL.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, 'Buffer'],
  [GL.FRAMEBUFFER_BINDING, 'Framebuffer'],
  [GL.READ_FRAMEBUFFER_BINDING, 'Framebuffer'],
  [GL.CURRENT_PROGRAM, 'Program'],
  [GL.SAMPLER_BINDING, 'Sampler'],
  [GL.TEXTURE_BINDING_2D, 'Texture'],
  [GL.VERTEX_ARRAY_BINDING, 'VertexArray'],
]);

/** Asks an OpenGL getter, whose last argument is a name, and gives the answer the type that WebGL does. */
function ask({ objects }, getter, ...args) {
  const name = args.at(-1);
  const [count, values] = [new Int32Array(1), new Int32Array(4)];
  callForInt(`${getter}RobustANGLE`, ...args, values.length, toFill(count), toFill(values));
  if (count[0] === 0) return null;
  if (name === GL.COLOR_WRITEMASK) return Array.from(values, Boolean);
  if (count[0] > 1) return values.slice(0, count[0]);
  if (KINDS_BOUND.has(name)) return objects.find(KINDS_BOUND.get(name), values[0]);
  return BOOLEANS.includes(name) ? values[0] !== 0 : values[0];
}

export const QUERIES = {
  getParameter(state, name) {
    if (STRINGS.has(name)) return callForString('glGetString', STRINGS.get(name));
    return state.unpacking.get(name) ?? ask(state, 'glGetIntegerv', name);
  },
  isEnabled: (state, name) => ask(state, 'glGetIntegerv', name),
  getShaderParameter: (state, shader, name) => ask(state, 'glGetShaderiv', shader, name),
  getProgramParameter: (state, program, name) => ask(state, 'glGetProgramiv', program, name),
  getVertexAttrib: (state, index, name) => ask(state, 'glGetVertexAttribiv', index, name),
  getVertexAttribOffset(_, index, name) {
    const pointer = new BigInt64Array(1);
    callForInt('glGetVertexAttribPointerv', index, name, toFill(pointer));
    return Number(pointer[0]);
  },
  getShaderPrecisionFormat(_, stage, type) {
    const range = new Int32Array(2);
    const precision = callForOutput('glGetShaderPrecisionFormat', stage, type, toFill(range));
    return { rangeMin: range[0], rangeMax: range[1], precision };
  },
  checkFramebufferStatus: (_, target) => callForInt('glCheckFramebufferStatus', target),
  // The result is one byte wide.
  isTexture: (_, texture) => (callForInt('glIsTexture', texture) & 0xff) !== 0,
};
