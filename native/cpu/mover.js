// The JavaScript half of mover.cpp: our own code cannot reach the kernels' memory.

addToLibrary({
  lockstep_cpu_copy__deps: ['$CPU'],
  lockstep_cpu_copy: (source, target, count) => {
    CPU.words.copyWithin(target >> 2, source >> 2, (source >> 2) + count);
  },

  lockstep_cpu_scatter__deps: ['$CPU'],
  lockstep_cpu_scatter: (source, target, moves, count) => {
    const { words } = CPU;
    const pairs = HEAP32;
    for (let i = moves >> 2, end = i + 2 * count; i < end; i += 2) {
      words[(target >> 2) + pairs[i + 1]] = words[(source >> 2) + pairs[i]];
    }
  },
});
