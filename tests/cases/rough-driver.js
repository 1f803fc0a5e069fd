// A driver whose sqrt, exp2, log2 and division are each a step off, as GLSL ES and WGSL allow. Whole results stay whole.
import { runInJavaScript } from '../harness/reference.js';
import { ON_GPU } from './support/api.js';
import { intercept, times, withBorrowedContext } from './support/webgl.js';

const STEPS = { low: '0.99999994', high: '1.00000012' };
const ROUGH_STATEMENT = /^( *(?:float|vec4|let) v\d+ = )((?:sqrt|exp2|log2)\(.*|.* \/ .*);$/gm;
const UNMASKED_RENDERER_WEBGL = 0x9246;

// A renderer that Lockstep knows by name is trusted to round correctly.
const NAME = 'A rough card';

/** Runs `use(gpu)` on a context whose shaders pass through `roughen`. */
const onRoughContext = (context, roughen, use) =>
  withBorrowedContext(context, use, (gl) => {
    intercept(gl, 'shaderSource', (send, shader, source) => send(shader, roughen(source)));
    intercept(gl, 'getParameter', (get, name) =>
      name === gl.RENDERER || name === UNMASKED_RENDERER_WEBGL ? NAME : get(name),
    );
  });

/** The same on a WebGPU device. */
async function onRoughDevice({ GPU }, roughen, use) {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  intercept(device, 'createShaderModule', (create, module) =>
    create({ ...module, code: roughen(module.code) }),
  );
  const value = { vendor: '', architecture: '', device: '', description: NAME, isFallbackAdapter: false };
  Object.defineProperty(device, 'adapterInfo', { value });
  const gpu = new GPU({ device });
  try {
    await use(gpu);
  } finally {
    await gpu.destroy();
    device.destroy();
  }
}

const wholes = (first, count) => times(count, (i) => first + i);

/** Each has an expression of `x` and `y`, and their pairs of values. */
const EXACT = {
  'the root of a square': ['Math.sqrt(x * x)', wholes(0, 4097).map((n) => [n, 0])],
  'the floor and ceiling of a root': [
    '[Math.floor(Math.sqrt(x * x + y)), Math.ceil(Math.sqrt(x * x + y))]',
    wholes(1, 2000).flatMap((n) => [-1, 0, 1].map((offset) => [n, offset])),
  ],
  'the long side of a right triangle': [
    'Math.hypot(x, y)',
    wholes(2, 60).flatMap((m) => [1, m - 1].map((n) => [m * m - n * n, 2 * m * n])),
  ],
  'whole powers': [
    'x ** y',
    [
      ...wholes(-100, 201).map((n) => [2, n]),
      ...wholes(0, 8).map((n) => [10, n]),
      ...wholes(0, 16).map((n) => [-3, n]),
    ],
  ],
  'powers that are roots': [
    'x ** y',
    wholes(1, 60).flatMap((n) => [
      [n ** 2, 0.5],
      [n ** 2, 1.5],
      [n ** 4, 0.25],
    ]),
  ],
  'logarithms of powers': [
    '[Math.log2(x), Math.log10(y), Math.exp(x - x), Math.cbrt(27 * y * 10)]',
    wholes(-30, 61).map((n) => [2 ** n, 100]),
  ],
  'quotients and remainders': [
    '[(x * y) / y, Math.floor(x / y), x % y]',
    wholes(1, 300).flatMap((n) => [7, 41, 49].map((divisor) => [n * 7, divisor])),
  ],
  'the remainder of a huge number': [
    'x % y',
    [1e9, 2 ** 40, 2 ** 100].flatMap((x) => [7, 360].map((y) => [x, y])),
  ],
};

export default Object.entries(STEPS).flatMap(([direction, step]) =>
  Object.entries(EXACT).map(([name, [expression, pairs]]) => ({
    name: `${name}, a step ${direction}`,
    variants: ON_GPU,
    async run(context) {
      const source = `function (xs, ys) { const x = xs[this.thread.x], y = ys[this.thread.x]; return ${expression}; }`;
      const args = [0, 1].map((side) => Float32Array.from(pairs, (pair) => pair[side]));
      const settings = { ...context.settings, output: [pairs.length] };
      let roughened = 0;
      const rough = (_, declaration, value) => (roughened++, `${declaration}(${value}) * ${step};`);
      await (context.mode === 'webgpu' ? onRoughDevice : onRoughContext)(
        context,
        (shader) => shader.replace(ROUGH_STATEMENT, rough),
        async (gpu) =>
          context.expect(
            await gpu.createKernel(source, settings)(...args),
            runInJavaScript(source, args, settings),
          ),
      );
      context.expect(roughened > 0, true);
    },
  })),
);
