// Contexts that are lost, out of memory, or shared with the caller.
import { canvasOf, doubled, ON_WEBGL, picture } from './support/api.js';
import { contextSwitch, intercept, matrixProduct, times, withBorrowedContext } from './support/webgl.js';

const SWITCHES = ['BLEND', 'CULL_FACE', 'DEPTH_TEST', 'SCISSOR_TEST', 'STENCIL_TEST', 'RASTERIZER_DISCARD'];

const PIXEL_STORE = {
  PACK_ALIGNMENT: 8,
  UNPACK_ALIGNMENT: 8,
  UNPACK_FLIP_Y_WEBGL: true,
  UNPACK_PREMULTIPLY_ALPHA_WEBGL: true,
  UNPACK_COLORSPACE_CONVERSION_WEBGL: 0,
  PACK_ROW_LENGTH: 99,
  PACK_SKIP_PIXELS: 1,
  PACK_SKIP_ROWS: 2,
  UNPACK_ROW_LENGTH: 99,
  UNPACK_SKIP_PIXELS: 1,
  UNPACK_SKIP_ROWS: 2,
};

const BINDINGS = [
  'ARRAY_BUFFER',
  'FRAMEBUFFER',
  'READ_FRAMEBUFFER',
  'PIXEL_PACK_BUFFER',
  'PIXEL_UNPACK_BUFFER',
];
const UNITS = 6;

/** Leaves everything that could matter as no kernel wants it. */
function disorder(gl) {
  const known = (names) => names.filter((name) => name in gl);
  for (const name of known(SWITCHES)) gl.enable(gl[name]);
  for (const name of known(Object.keys(PIXEL_STORE))) gl.pixelStorei(gl[name], PIXEL_STORE[name]);
  for (const name of known(BINDINGS)) {
    if (name.endsWith('FRAMEBUFFER')) gl.bindFramebuffer(gl[name], gl.createFramebuffer());
    else gl.bindBuffer(gl[name], gl.createBuffer());
  }
  gl.blendFunc(gl.ZERO, gl.ZERO);
  gl.cullFace(gl.FRONT_AND_BACK);
  gl.depthFunc(gl.NEVER);
  gl.scissor(1, 1, 1, 1);
  gl.viewport(1, 2, 3, 4);
  gl.colorMask(false, true, false, true);
  gl.vertexAttribPointer(0, 3, gl.SHORT, true, 12, 4);
  gl.enableVertexAttribArray(3);
  const instancing = gl.getExtension('ANGLE_instanced_arrays');
  if (instancing) instancing.vertexAttribDivisorANGLE(0, 2);
  else gl.vertexAttribDivisor(0, 2);
  for (let unit = 0; unit < UNITS; unit++) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.bindSampler?.(unit, gl.createSampler());
  }
}

/** Every part of the state that `disorder` sets, by name. */
function stateOf(gl) {
  const names = [...SWITCHES, ...Object.keys(PIXEL_STORE), ...BINDINGS.map((name) => `${name}_BINDING`)];
  names.push(
    'ACTIVE_TEXTURE',
    'COLOR_WRITEMASK',
    'CURRENT_PROGRAM',
    'DITHER',
    'VERTEX_ARRAY_BINDING',
    'VIEWPORT',
  );
  const state = Object.fromEntries(
    names.filter((name) => name in gl).map((name) => [name, gl.getParameter(gl[name])]),
  );
  for (const part of ['ENABLED', 'SIZE', 'TYPE', 'NORMALIZED', 'STRIDE', 'BUFFER_BINDING']) {
    state[part] = times(4, (index) => gl.getVertexAttrib(index, gl[`VERTEX_ATTRIB_ARRAY_${part}`]));
  }
  const DIVISOR = 0x88fe;
  state.divisor = gl.getVertexAttrib(0, DIVISOR);
  state.units = times(UNITS, (unit) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    return [
      gl.getParameter(gl.TEXTURE_BINDING_2D),
      gl.SAMPLER_BINDING && gl.getParameter(gl.SAMPLER_BINDING),
    ];
  });
  gl.activeTexture(state.ACTIVE_TEXTURE);
  return state;
}

async function workAmidDisorder(gpu, gl, { settings, expect, expectError }) {
  disorder(gl);
  const before = stateOf(gl);
  const { kernel, args, want } = matrixProduct(gpu, settings);
  const later = gpu.createKernel(doubled, { ...settings, output: [3], asyncMode: true });
  const paint = gpu.createKernel('function (p) { this.color(p[this.thread.y][this.thread.x][1], 0, 0); }', {
    output: [1, 2],
    graphical: true,
  });
  for (let round = 0; round < 2; round++) {
    expect(kernel(...args), want);
    expect(await later([1, 2, round]), [2, 4, 2 * round]);
    paint(canvasOf(picture(1, 2)));
    expect(paint.getPixels(), [0, 0, 0, 255, 10, 0, 0, 255]);
    expectError(() => kernel(args[0], [...args[1].slice(1), 'row']), /not a row/);
    expect(stateOf(gl), before);
  }
  expect(gl.getError(), gl.NO_ERROR);
}

const hideVertexArrays = (gl) =>
  intercept(gl, 'getExtension', (getExtension, name) =>
    name.includes('vertex_array') ? null : getExtension(name),
  );

export default [
  {
    name: "a caller's context may be in any state, and is left in it",
    needs: ['dom'],
    run: (context) => withBorrowedContext(context, (gpu, gl) => workAmidDisorder(gpu, gl, context)),
  },
  {
    name: 'the same without vertex array objects',
    needs: ['dom'],
    variants: ['webgl'],
    run: (context) =>
      withBorrowedContext(context, (gpu, gl) => workAmidDisorder(gpu, gl, context), hideVertexArrays),
  },
  {
    name: 'our own context may be disturbed by whoever asks for it',
    run({ gpu, settings, expect }) {
      const { kernel, args, want } = matrixProduct(gpu, settings);
      const other = gpu.createKernel('function (n) { return n; }', { ...settings, output: [1] });
      for (const n of [1, 2]) {
        expect(kernel(...args), want);
        disorder(gpu.context);
        expect(other(n), [n]);
      }
      expect(kernel(...args), want);
    },
  },
  {
    name: 'kernels come back with a lost context, and data that lived there says that it is gone',
    async run({ gpu, settings, expect, expectError }) {
      const { kernel, args, want } = matrixProduct(gpu, settings);
      const shift = gpu.createKernel(
        'function (a) { return a[this.thread.x] + this.constants.by[this.thread.x]; }',
        {
          ...settings,
          output: [2],
          constants: { by: times(5000, (i) => 10 + i) },
          pipeline: true,
          immutable: true,
        },
      );
      const { lose, restore } = contextSwitch(gpu.context);
      for (let round = 0; round < 2; round++) {
        expect(kernel(...args), want);
        const texture = shift([1, 2]);
        expect(texture.toArray(), [11, 13]);
        await lose();
        expectError(() => kernel(...args), /context is lost/);
        expectError(() => texture.toArray(), /context is lost/);
        await restore();
        expectError(() => texture.toArray(), /lost with the WebGL context/);
        expectError(() => shift(texture), /Argument 'a'.*lost with the WebGL context/);
        texture.delete();
      }
      expect(shift([3, 4]).toArray(), [13, 15]);
      expect(gpu.context.getError(), 0);
    },
  },
  {
    name: 'a promise settles when its context is lost',
    variants: ['webgl2'],
    async run({ gpu, expectError }) {
      const kernel = gpu.createKernel(doubled, { output: [3], asyncMode: true });
      const { lose } = contextSwitch(gpu.context);
      await Promise.all([expectError(() => kernel([1, 2, 3]), /context was lost/), lose()]);
    },
  },
  {
    name: 'a read that the driver drops is an error, not zeros',
    run: (context) =>
      withBorrowedContext(context, (gpu, gl) => {
        const kernel = gpu.createKernel(doubled, { ...context.settings, output: [4] });
        context.expect(kernel([0, 0, 0, 45.5]), [0, 0, 0, 91]);
        intercept(gl, 'readPixels', () => {});
        context.expectError(() => kernel([1, 2, 3, 4]), /context is lost/);
      }),
  },
  {
    name: 'running out of GPU memory is an error, and the next call works',
    run: (context) =>
      withBorrowedContext(context, (gpu, gl) => {
        const kernel = gpu.createKernel('function () { return 7; }', {
          ...context.settings,
          output: [512, 512],
        });
        intercept(gl, 'getError', () => gl.OUT_OF_MEMORY);
        context.expectError(kernel, /out of memory.*1048576 bytes/);
        delete gl.getError;
        context.expect(kernel()[511][511], 7);
      }),
  },
].map((testCase) => ({ variants: ON_WEBGL, ...testCase }));
