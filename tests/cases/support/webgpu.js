// What the cases of WebGPU itself share.

/** These cases run on that variant alone. */
export const onWebGpu = (cases) => cases.map((testCase) => ({ ...testCase, variants: ['webgpu'] }));

/** Runs `action` with `prototype[name]` replaced by `replacement(original, ...args)`. */
export async function replacing(prototype, name, replacement, action) {
  const original = prototype[name];
  prototype[name] = function (...args) {
    return replacement(original.bind(this), ...args);
  };
  try {
    return await action();
  } finally {
    prototype[name] = original;
  }
}

/** The arguments of each call that `action` makes of that method. */
export async function callsOf(prototype, name, action) {
  const calls = [];
  await replacing(prototype, name, (original, ...args) => (calls.push(args), original(...args)), action);
  return calls;
}

/** Runs `use` with an instance on a device of its own, which has the least limits that WebGPU promises. */
export async function withOwnDevice(GPU, use) {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const gpu = new GPU({ device });
  try {
    await use(gpu, device);
  } finally {
    await gpu.destroy();
    device.destroy();
  }
}

/** Loses the device that instances share, so that the next call must wait for another to open. */
export async function loseDevice(gpu) {
  await gpu.createKernel('function () { return 0; }', { output: [1] })();
  const { device } = gpu.context;
  device.destroy();
  await device.lost;
}

/** What a renderer would see in `buffer`. */
export async function contentsOf(device, buffer, Cells = Float32Array) {
  const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
  const [copy, encoder] = [device.createBuffer({ size: buffer.size, usage }), device.createCommandEncoder()];
  encoder.copyBufferToBuffer(buffer, 0, copy, 0, buffer.size);
  device.queue.submit([encoder.finish()]);
  await copy.mapAsync(GPUMapMode.READ);
  return new Cells(copy.getMappedRange());
}
