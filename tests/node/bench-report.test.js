// What the benchmark's report says about given times.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatRatio, score } from '../bench/figures.js';
import { adapterLine, methodLine, reportRaces } from '../bench/report.js';
import { codeForAdapter } from '../bench/shader-code.js';

const row = (name, times) => ({
  name,
  results: Object.fromEntries(
    Object.entries(times).map(([contender, ms]) => [contender, ms ? { ms } : { failure: 'wrong values' }]),
  ),
});

const ROWS = [
  row('Won', { Lockstep: 10, 'GPU.js': 200, 'TensorFlow.js': 30, JavaScript: 50 }),
  row('Lost', { Lockstep: 100, 'GPU.js': 200, 'TensorFlow.js': null, JavaScript: 2 }),
  row('Level', { Lockstep: 100, 'GPU.js': 102, JavaScript: 300 }),
];

test('a ratio keeps two digits, however small', () => {
  assert.deepEqual([0.0042, 0.5, 1, 9.96, 123.4].map(formatRatio), [
    '0.0042×',
    '0.50×',
    '1.0×',
    '10×',
    '123×',
  ]);
});

test('the table and the chart name the fastest other contender, and mark a loss to it', () => {
  const { markdown, charts } = reportRaces({ webgl: ROWS }, 'sample');
  assert.match(markdown, /^\| Won .* \| 20× \| 3\.0× \| TensorFlow\.js \|$/m);
  assert.match(markdown, /^\| Lost .* fails .* \| 2\.0× \| \*\*▼ 0\.020×\*\* \| JavaScript \|$/m);
  assert.match(markdown, /^\| Geometric mean .* \| 3\.4× \| \*\*▼ 0\.39×\*\* \|/m);
  assert.match(markdown, /^- TensorFlow\.js, Lost: wrong values$/m);
  assert.match(charts['sample-webgl.svg'], /--bad[^<]*>▼ 0\.020×<\/text><text[^>]*>JavaScript</);
});

test('wins and losses are counted, and a job that Lockstep fails is a loss', () => {
  assert.equal(
    score([...ROWS, row('Failed', { Lockstep: null, 'GPU.js': 5 })]),
    'Against GPU.js, Lockstep wins 2, loses 1 and is level in 1. ' +
      'Against the fastest other, Lockstep wins 1, loses 2 and is level in 1.',
  );
});

test('the method names the real renderer, and the code that was timed', () => {
  const setting = { browser: 'chromium', renderer: 'SwiftShader', processor: '2 cores', code: 'card' };
  assert.match(methodLine(setting, 5), /`SwiftShader`.*for a graphics card/);
});

test('the WebGPU race shows a refusal on one line, and leaves it out of the ratios', () => {
  const refused = row('Refused', { Lockstep: 10, 'TensorFlow.js': 40, 'jax-js': 20, JavaScript: 50 });
  refused.results['GPU.js'] = { failure: 'not supported\n  on webgpu' };
  const { markdown, charts } = reportRaces({ webgpu: [refused] }, 'sample');
  assert.match(markdown, /^### WebGPU$/m);
  assert.match(
    markdown,
    /^\| Refused \| 10\.0 \| fails \| 40\.0 \| 20\.0 \| 50\.0 \| – \| 2\.0× \| jax-js \|$/m,
  );
  assert.match(markdown, /^- GPU\.js, Refused: not supported on webgpu$/m);
  assert.match(charts['sample-webgpu.svg'], /WebGPU: how many times/);
});

test('the method names the real adapter, or says that there is none', () => {
  const adapter = 'google swiftshader';
  assert.match(adapterLine({ adapter, code: 'card' }), /`google swiftshader`.*WebGPU.*for a graphics card/);
  assert.match(adapterLine({ code: 'card' }), /no WebGPU adapter/);
});

test('an adapter is software by its name, or by being the fallback', () => {
  const adapters = ['google swiftshader', 'llvmpipe (LLVM 15)', 'unnamed (fallback)', 'nvidia hopper'];
  assert.deepEqual(adapters.map(codeForAdapter), ['software', 'software', 'software', 'card']);
});
