// The arguments at which each Math function is checked and measured.

// Multiples of an irrational number spread evenly, and are the same on every run.
const spread = (i, step = 0.6180339887498949) => ((i + 1) * step) % 1;
const between = (low, high) => (i) => low + (high - low) * spread(i);
const magnitudes = (low, high) => (i) => low * (high / low) ** spread(i);

/** Across the whole of ±`largest`, at every magnitude, and closely near 0. */
const within = (largest) => (i) => {
  const size = [between(0, largest), magnitudes(1e-30, largest), between(0, Math.min(largest, 4))][i % 3](i);
  return i % 2 ? size : -size;
};

const above = (least) => (i) => least + Math.abs(within(3e38)(i));
const positive = (i) => (i % 2 ? magnitudes(1e-37, 3e38) : between(0.01, 4))(i);
const companion = (x, i) => x * (6 * spread(i, Math.SQRT2) - 3);

/** One that takes `x` anywhere from 2^-100 to 2^127, and every third time a modest one. */
function exponent(x, i) {
  const extreme = (227 * spread(i, Math.SQRT2) - 100) / (Math.log2(x) || 1);
  return i % 3 ? extreme : extreme % 8;
}

/** `x(i)` and `y(x, i)` give the arguments. An error is relative to the result, or to `floor` if that is larger. */
export const SWEEPS = [
  { name: 'sqrt', x: positive },
  { name: 'cbrt', x: within(3e38) },
  { name: 'hypot', x: within(1e37), y: companion },
  { name: 'pow', x: positive, y: exponent },
  { name: 'exp', x: within(88), floor: 1e-30 },
  { name: 'expm1', x: within(88) },
  { name: 'log', x: positive, floor: 1 },
  { name: 'log1p', x: (i) => (i % 2 ? within(0.999) : positive)(i) },
  { name: 'log2', x: positive },
  { name: 'log10', x: positive },
  { name: 'sin', x: within(1e4), floor: 1 },
  { name: 'cos', x: within(1e4), floor: 1 },
  { name: 'tan', x: (i) => within(1.5)(i) + Math.PI * (i % 3000), floor: 1 },
  { name: 'asin', x: within(1) },
  { name: 'acos', x: within(1) },
  { name: 'atan', x: within(1e37) },
  { name: 'atan2', x: within(1e37), y: companion },
  { name: 'sinh', x: within(88) },
  { name: 'cosh', x: within(88) },
  { name: 'tanh', x: within(100) },
  { name: 'asinh', x: within(3e38) },
  { name: 'acosh', x: above(1) },
  { name: 'atanh', x: within(0.99999) },
];

/** The largest error of one function over `count` arguments, and the call that has it. */
export async function worstError(gpu, settings, { name, x, y, floor = 1e-37 }, count) {
  const xs = Float32Array.from({ length: count }, (_, i) => x(i));
  const args = y ? [xs, xs.map(y)] : [xs];
  const names = args.map((_, i) => 'xy'[i]);
  const source = `function (${names}) { return Math.${name}(${names.map((list) => `${list}[this.thread.x]`)}); }`;
  const results = await gpu.createKernel(source, { ...settings, output: [count] })(...args);

  let worst = { error: 0 };
  results.forEach((got, i) => {
    const operands = args.map((list) => list[i]);
    const want = Math[name](...operands);
    const error = Number.isNaN(got) ? Infinity : Math.abs(got - want) / Math.max(Math.abs(want), floor);
    if (error > worst.error) worst = { error, call: `Math.${name}(${operands.join(', ')}) gave ${got}` };
  });
  return worst;
}
