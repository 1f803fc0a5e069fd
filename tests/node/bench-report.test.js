// What the benchmark's report says about given times.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatRatio, score } from '../bench/figures.js';
import { methodLine, reportRaces } from '../bench/report.js';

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
