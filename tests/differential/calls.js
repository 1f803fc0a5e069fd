// The grids and inputs that a generated kernel is called with. Its grammar knows them by name.

const AWKWARD = [1, 2, 3, 4, 5, 7, 8, 9, 12, 13, 16, 17];
const TILED = [31, 32, 33, 48, 61, 64, 66, 96];
const SMALL_WHOLE_ARRAYS = [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array];

export const INT32_EDGES = [
  2147483647, -2147483648, 2147483646, -2147483647, 2147483648, 4294967295, 4294967291, 16777216, 16777217,
  -16777217, 1073741824, 65536, 65535, 46341, 46340, 2654435761, 1664525,
];

function chooseAnyOutput(random, { rank, isLarge }) {
  if (rank === 1)
    return [
      isLarge ? random.pick(TILED) * random.between(30, 140) + random.between(0, 3) : random.between(1, 40),
    ];
  return [0, 1, 2]
    .slice(0, rank)
    .map((axis) => random.pick(isLarge && axis < 2 ? TILED : AWKWARD.slice(0, rank > 2 ? 7 : 12)));
}

function chooseInputs(random, [width, height = 3, depth = 2], style, isFirst) {
  const near = (size) =>
    Math.max(
      1,
      size +
        random.weighted([
          [5, 0],
          [1, -1],
          [1, 1],
          [1, 2],
          [1, 4],
        ]),
    );
  const whole = () =>
    style.hasEdges && random.chance(0.3) ? random.pick(INT32_EDGES) : random.between(-9, 20);
  const fraction = () =>
    style.hasSpecials && random.chance(0.04)
      ? random.pick([NaN, Infinity, -Infinity])
      : random.between(-24, 24) / 4;
  const fill = (Type, element, [length, ...rest]) =>
    rest.length > 0
      ? Array.from({ length }, () => fill(Type, element, rest))
      : Type.from({ length }, element);
  const floats = (...shape) => fill(random.pick([Array, Float32Array, Float32Array]), fraction, shape);
  const wholes = (...shape) =>
    fill(
      random.pick(style.hasEdges ? [Int32Array, Uint32Array] : SMALL_WHOLE_ARRAYS.slice(0, 5)),
      whole,
      shape,
    );

  const inner = random.between(1, 19);
  const columns = Math.min(width, 130);
  return {
    list: floats(near(width)),
    flat: floats(near(width * height)),
    order: fill(Array, () => random.between(-1, width), [near(width)]),
    keys: wholes(near(width)),
    grid: floats(near(height), near(columns)),
    left: floats(near(height), near(inner)),
    right: floats(near(inner), near(columns)),
    weights: floats(random.between(1, 5), random.between(1, 5)),
    table: wholes(near(height), near(columns)),
    cube: floats(near(depth), near(Math.min(height, 33)), near(Math.min(width, 33))),
    count: random.chance(0.6) ? inner : random.between(0, 9),
    stride: random.chance(0.7) ? width : random.between(1, 12),
    n: whole(),
    // A whole number that later turns fractional must cost a recompile, and nothing else.
    scale: isFirst && random.chance(0.3) ? random.between(-3, 3) : fraction(),
    flag: random.chance(0.5),
  };
}

/** One to three calls. The later ones keep their sizes, or change them with or without warning. */
export function chooseCalls(random, style, chooseOutput = chooseAnyOutput) {
  const resizes = random.chance(0.35);
  const first = chooseOutput(random, style);
  const calls = Array.from(
    {
      length: random.weighted([
        [2, 1],
        [2, 2],
        [1, 3],
      ]),
    },
    (_, turn) => {
      const output = turn > 0 && resizes ? chooseOutput(random, style) : first;
      return { output, inputs: chooseInputs(random, output, style, turn === 0) };
    },
  );
  // Where only the scalars change, the first compiled form is used again.
  for (const { inputs, output } of calls) {
    if (output !== first || random.chance(0.3)) continue;
    for (const [name, value] of Object.entries(calls[0].inputs)) if (value.length) inputs[name] = value;
  }
  return {
    calls,
    settings: { dynamicOutput: resizes, dynamicArguments: resizes && random.chance(0.6) },
    constants: {
      size: random.between(1, 12),
      width: first[0],
      gain: random.between(-8, 8) / 4,
      taps: Array.from({ length: random.between(1, 7) }, () => random.between(-8, 8) / 2),
    },
  };
}
