// The WebGPU device that all instances share. It opens on first use, and again after a loss.

const destroyed = new WeakSet();

export const witnessOn = (gpu) => gpu.createKernel('function () { return 1; }', { output: [1] });

export const isOpen = ({ context: { device } }) => Boolean(device) && !destroyed.has(device);

export async function openDevice(gpu) {
  const witness = witnessOn(gpu);
  await witness();
  witness.destroy();
}

/** Destroys it at once, and resolves when all who listen have heard. */
export async function loseDevice({ context: { device } }) {
  destroyed.add(device);
  device.destroy();
  await device.lost;
  await new Promise((resolve) => setTimeout(resolve));
}
