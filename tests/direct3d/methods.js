// As much of WebGL as Lockstep, its cases and GPU.js use. context.js says what a method is given.
import { GL } from './constants.js';
import { GlObject, methodsOfKind } from './objects.js';
import { PROGRAMS } from './programs.js';
import { QUERIES, UNMASKED } from './queries.js';
import { TRANSFERS, getBufferSubData } from './transfers.js';
import { callForInt, callForPointer, post } from './wire.js';

/** Methods that are OpenGL's functions of the same name, take no float or array, and return nothing. */
const direct = (...names) =>
  Object.fromEntries(
    names.map((name) => [name, (_, ...args) => post(`gl${name[0].toUpperCase()}${name.slice(1)}`, ...args)]),
  );

const drawBuffers = (name) => (_, buffers) => post(name, buffers.length, Int32Array.from(buffers));

const WEBGL1 = {
  ...PROGRAMS,
  ...QUERIES,
  ...TRANSFERS,
  ...methodsOfKind('Buffer'),
  ...methodsOfKind('Framebuffer'),
  ...methodsOfKind('Texture'),
  ...direct('enable', 'disable', 'blendFunc', 'colorMask', 'cullFace', 'depthFunc', 'scissor', 'viewport'),
  ...direct('activeTexture', 'texParameteri', 'copyTexSubImage2D', 'framebufferTexture2D', 'clear', 'flush'),
  ...direct('compileShader', 'detachShader', 'bindAttribLocation'),
  ...direct('enableVertexAttribArray', 'disableVertexAttribArray', 'vertexAttribPointer'),
  finish: () => void callForInt('glFinish'),
};

const WEBGL2 = {
  ...WEBGL1,
  ...methodsOfKind('Sampler'),
  ...methodsOfKind('VertexArray'),
  ...direct('texStorage2D', 'readBuffer', 'vertexAttribDivisor', 'deleteSync'),
  drawBuffers: drawBuffers('glDrawBuffers'),
  getBufferSubData,
  fenceSync: (_, condition, flags) => new GlObject(callForPointer('glFenceSync', condition, flags)),
  clientWaitSync: (_, ...args) => callForInt('glClientWaitSync', ...args),
};

/** By WebGL's version. */
export const METHODS = { 1: WEBGL1, 2: WEBGL2 };

const EVERYWHERE = {
  WEBGL_debug_renderer_info: { enables: [], constants: UNMASKED },
  OES_texture_float_linear: { enables: ['GL_OES_texture_float_linear'] },
};

/** By WebGL's version and then by name: the extensions of ANGLE that each `enables`, and what it brings. */
export const EXTENSIONS = {
  1: {
    ...EVERYWHERE,
    OES_element_index_uint: { enables: ['GL_OES_element_index_uint'] },
    OES_texture_float: { enables: ['GL_OES_texture_float', 'GL_CHROMIUM_color_buffer_float_rgba'] },
    WEBGL_color_buffer_float: { enables: ['GL_CHROMIUM_color_buffer_float_rgba'] },
    WEBGL_draw_buffers: {
      enables: ['GL_EXT_draw_buffers'],
      constants: { MAX_DRAW_BUFFERS_WEBGL: GL.MAX_DRAW_BUFFERS },
      methods: { drawBuffersWEBGL: drawBuffers('glDrawBuffersEXT') },
    },
    OES_vertex_array_object: {
      enables: ['GL_OES_vertex_array_object'],
      constants: { VERTEX_ARRAY_BINDING_OES: GL.VERTEX_ARRAY_BINDING },
      methods: methodsOfKind('VertexArray', 'OES'),
    },
    ANGLE_instanced_arrays: {
      enables: ['GL_ANGLE_instanced_arrays'],
      constants: { VERTEX_ATTRIB_ARRAY_DIVISOR_ANGLE: GL.VERTEX_ATTRIB_ARRAY_DIVISOR },
      methods: direct('vertexAttribDivisorANGLE'),
    },
  },
  2: { ...EVERYWHERE, EXT_color_buffer_float: { enables: ['GL_EXT_color_buffer_float'] } },
};
