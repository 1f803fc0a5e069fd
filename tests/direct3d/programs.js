// The WebGL methods of shaders, programs and draws. context.js says what a method is given.
import { GL } from './constants.js';
import { recordFxcCalls } from './fxc-calls.js';
import { GlObject } from './objects.js';
import { callForInt, callForOutput, listOf, post, toFill } from './wire.js';

function logOf(kind, object) {
  const text = Buffer.alloc(callForOutput(`glGet${kind}iv`, object, GL.INFO_LOG_LENGTH));
  callForInt(`glGet${kind}InfoLog`, object, text.length, null, toFill(text));
  return text.subarray(0, -1).toString();
}

function deletion(kind) {
  return (_, object) => {
    if (!object) return;
    post(`glDelete${kind}`, object);
    object.invalidate();
  };
}

/** ANGLE compiles a shader again for a draw whose targets differ from those that it guessed. */
function drawing(name) {
  return (state, ...args) => {
    post(name, ...args);
    recordFxcCalls(state.program?.fragmentShader?.source);
  };
}

/** All go through the forms that take an array, since the host passes no float in a register. */
function uniformSetters(size, letter, Type) {
  function set(_, location, values, start = 0, length = 0) {
    const end = length === 0 ? undefined : start + length;
    const part = Type.from(values.slice(start, end));
    if (location) post(`glUniform${size}${letter}v`, location, part.length / size, part);
  }
  return [
    [`uniform${size}${letter}v`, set],
    [`uniform${size}${letter}`, (state, location, ...values) => set(state, location, values)],
  ];
}

export const PROGRAMS = {
  createShader: ({ objects }, stage) =>
    Object.assign(objects.add('Shader', callForInt('glCreateShader', stage)), { stage }),
  shaderSource(_, shader, source) {
    shader.source = source;
    post('glShaderSource', shader, 1, listOf(source), null);
  },
  getShaderInfoLog: (_, shader) => logOf('Shader', shader),
  deleteShader: deletion('Shader'),

  createProgram: ({ objects }) => objects.add('Program', callForInt('glCreateProgram')),
  attachShader(_, program, shader) {
    if (shader.stage === GL.FRAGMENT_SHADER) program.fragmentShader = shader;
    post('glAttachShader', program, shader);
  },
  linkProgram(_, program) {
    post('glLinkProgram', program);
    callForOutput('glGetProgramiv', program, GL.LINK_STATUS); // waits for ANGLE's threads
    recordFxcCalls(program.fragmentShader?.source);
  },
  getProgramInfoLog: (_, program) => logOf('Program', program),
  useProgram(state, program) {
    state.program = program;
    post('glUseProgram', program);
  },
  deleteProgram: deletion('Program'),

  getAttribLocation: (_, program, name) => callForInt('glGetAttribLocation', program, name),
  getActiveUniform(_, program, index) {
    const [length, size, type] = [1, 1, 1].map((count) => new Int32Array(count));
    const name = Buffer.alloc(1024);
    callForInt('glGetActiveUniform', program, index, name.length, ...[length, size, type, name].map(toFill));
    return { name: name.toString('utf8', 0, length[0]), size: size[0], type: type[0] };
  },
  getUniformLocation(_, program, name) {
    const location = callForInt('glGetUniformLocation', program, name);
    return location < 0 ? null : new GlObject(location);
  },
  ...Object.fromEntries(
    [1, 2, 3, 4].flatMap((size) => [
      ...uniformSetters(size, 'f', Float32Array),
      ...uniformSetters(size, 'i', Int32Array),
    ]),
  ),

  drawArrays: drawing('glDrawArrays'),
  drawElements: drawing('glDrawElements'),
};
