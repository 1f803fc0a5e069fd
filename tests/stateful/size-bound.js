// `loopMaxIterations` spares a `for` that compares with a constant. Whether the size of an argument counts as one
// is the library's choice, so the model asks it once, and then holds every call to that answer.

export const sizeBound = { isLimited: undefined };

const COUNT = 'function (a) { let n = 0; for (let i = 0; i < a.length; i++) n++; return n; }';

export async function learnSizeBound(gpu) {
  const [turns] = await gpu.createKernel(COUNT, { output: [1], loopMaxIterations: 1 })([0, 0]);
  sizeBound.isLimited ??= turns === 1;
}
