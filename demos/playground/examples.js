export const EXAMPLES = {
  'Mandelbrot set': {
    output: '384, 256',
    args: '-2.4, -1.152, 0.009',
    source: `function (left, bottom, pitch) {
  const cx = left + this.thread.x * pitch;
  const cy = bottom + this.thread.y * pitch;
  let x = 0, y = 0, turns = 0;
  while (turns < 100 && x * x + y * y < 4) {
    [x, y] = [x * x - y * y + cx, 2 * x * y + cy];
    turns++;
  }
  const t = turns < 100 ? Math.sqrt(turns / 100) : 0;
  this.color(t * t, t * 0.9, Math.sqrt(t));
}`,
  },
  'Matrix product': {
    output: '4, 2',
    args: '[[1, 2, 3], [4, 5, 6]],\n[[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 1]]',
    source: `function (a, b) {
  let sum = 0;
  for (let k = 0; k < b.length; k++) {
    sum += a[this.thread.y][k] * b[k][this.thread.x];
  }
  return sum;
}`,
  },
  'An array indexed by another': {
    output: '4',
    args: '[0, 1, 3, 4], [10, 11, 12, 13, 14]',
    source: `function (positions, values) {
  return values[positions[this.thread.x]];
}`,
  },
  'Greatest common divisors': {
    output: '12, 8',
    args: '',
    source: `function () {
  let a = this.thread.x, b = this.thread.y;
  while (b !== 0) [a, b] = [b, a % b];
  return a;
}`,
  },
  'Constants and helpers': {
    output: '8',
    args: '[0, 1, 2, 3, 4, 5, 6, 7]',
    constants: 'gain: 0.25',
    helpers: `function limit(v) {
  return Math.min(v, 1);
}`,
    source: `function (samples) {
  return limit(samples[this.thread.x] * this.constants.gain);
}`,
  },
  'A mistake': {
    output: '4',
    args: '[1, 2, 3, 4]',
    source: `function amplify(samples) {
  return samples[this.thread.x] * gain;
}`,
  },
};
