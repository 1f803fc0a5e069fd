// Compiles and runs kernels away from the page, which can end this worker if one of them never ends.
import { cornersOf } from './corners.js';

const instances = {};
let warnings = [];
console.warn = (warning) => warnings.push(String(warning));

async function withKernel({ mode, source, settings }, use) {
  const kernel = (instances[mode] ??= new GPU({ mode })).createKernel(source, settings);
  try {
    return await use(kernel);
  } finally {
    kernel.destroy();
  }
}

/** On WebGPU, a call and `getPixels` give promises. */
async function execute(kernel, { args, settings }) {
  const start = performance.now();
  const result = await kernel(...args);
  const pixels = settings.graphical && (await kernel.getPixels());
  const ms = performance.now() - start;
  return {
    ms,
    output: Array.from(kernel.output),
    pixels,
    planes: !pixels && cornersOf(result, kernel.output),
  };
}

async function answer(job, runs) {
  // Nothing can stop a GPU. So a loop is first seen to end on the CPU, where it takes the same turns.
  if (runs && job.hasLoops && job.mode !== 'cpu') {
    // Any error is for the real run to report, in its backend's words.
    await withKernel({ ...job, mode: 'cpu' }, (kernel) => kernel(...job.args)).catch(() => {});
  }
  warnings = [];
  return withKernel(job, async (kernel) => {
    const outcome = runs && (await execute(kernel, job));
    // After the run, since the code depends on the WebGPU adapter, which is not known before the first call.
    return { outcome, explanation: kernel.explain(...job.args), warnings: [...new Set(warnings)] };
  });
}

onmessage = ({ data: { job, runs }, ports: [port] }) =>
  answer(job, runs).then(
    (reply) => port.postMessage(reply),
    (error) => port.postMessage({ error: { ...error, message: error.message } }),
  );
