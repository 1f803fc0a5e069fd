// A read whose index is another read. On Direct3D, GPU.js takes both from one array.
const positions = [0, 1, 3, 4];
const values = [10, 11, 12, 13, 14];

const cases = [
  {
    name: 'an array indexed by another',
    kernel: function (index, source) {
      return source[index[this.thread.x]];
    },
    output: [4],
    args: [positions, values],
    want: [10, 11, 13, 14],
  },
  {
    name: 'three reads nested',
    kernel: function (first, second, source) {
      return source[second[first[this.thread.x]]];
    },
    output: [4],
    args: [[3, 0, 2, 1], positions, values],
  },
  {
    name: 'an array indexed by itself',
    kernel: function (next) {
      return next[next[next[this.thread.x]]];
    },
    output: [5],
    args: [Uint8Array.of(2, 4, 1, 0, 3)],
  },
  {
    name: 'both axes of a matrix indexed by reads',
    kernel: function (rows, columns, matrix) {
      return matrix[rows[this.thread.y]][columns[this.thread.x]];
    },
    output: [4, 3],
    args: [[1, 0, 1], positions, [values, values.map((value) => -value)]],
  },
  {
    name: 'a constant indexed by an argument',
    kernel: function (index) {
      return this.constants.source[index[this.thread.x]];
    },
    output: [4],
    args: [positions],
    settings: { constants: { source: values } },
  },
  {
    name: 'nested calls of a helper that reads',
    kernel: function (index, source) {
      function at(list, i) {
        return list[i];
      }
      return at(source, at(index, this.thread.x));
    },
    output: [4],
    args: [positions, values],
  },
];

/** Short arrays travel as uniforms. Padded with zeros they need textures, which is where the fault was. */
function padded(list) {
  if (Array.isArray(list[0])) return list.map(padded);
  return list.constructor.from({ length: 5000 }, (_, i) => list[i] ?? 0);
}

function withTextures({ name, args, settings, ...rest }) {
  const constants = settings && { source: padded(settings.constants.source) };
  return {
    ...rest,
    name: `${name}, in textures`,
    args: args.map(padded),
    settings: constants && { constants },
  };
}

export default [...cases, ...cases.map(withTextures)];
