// A classic script, so that every way of loading the package can share it.
globalThis.gather = (GPU, mode) => {
  const kernel = new GPU({ mode })
    .createKernel(function (arr1, arr2) {
      return arr2[arr1[this.thread.x]];
    })
    .setOutput([4]);
  return `${kernel([0, 1, 3, 4], [10, 11, 12, 13, 14])} on ${kernel.backend}`;
};
