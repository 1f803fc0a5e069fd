// What the cases of the public API share.

export const ON_WEBGL = ['webgl2', 'webgl', 'unsigned'];
export const ON_GPU = ['webgpu', ...ON_WEBGL];

/** Those that run on a canvas's context, which the caller may supply. */
export const ON_CONTEXT = [...ON_WEBGL, 'cpu'];

/** Those that have NaN, and whole numbers beyond 2^24. */
export const WIDE = ['webgpu', 'webgl2', 'cpu'];

export function doubled(values) {
  return values[this.thread.x] * 2;
}

export const bytesOf = (fractions) => fractions.flat(Infinity).map((fraction) => Math.round(255 * fraction));

/** An opaque picture whose pixel at (x, y from the top) has red 10x + `shade` and green 10y. */
export function picture(width, height, shade = 0) {
  const pixel = (i) => [10 * (i % width) + shade, 10 * Math.floor(i / width), 200, 255];
  const bytes = Array.from({ length: width * height }, (_, i) => pixel(i)).flat();
  return new ImageData(Uint8ClampedArray.from(bytes), width, height);
}

export function canvasOf(image) {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: image.width,
    height: image.height,
  });
  canvas.getContext('2d').putImageData(image, 0, 0);
  return canvas;
}

/** The settings that put an exported kernel on the context or the device that `kernel` runs on. */
export const placeOf = ({ backend, context }) =>
  backend === 'webgpu' ? { device: context.device ?? undefined } : { context };

/** Resolves to `array` once its cells can be read by index. Only on WebGPU does that take a read beforehand. */
export async function mirrored(array, mode) {
  if (mode === 'webgpu') await array.read();
  return array;
}

/** Resolves to what `action` wrote through `console[method]`, which stays quiet meanwhile. */
export async function consoleOutput(method, action) {
  const original = console[method];
  const messages = [];
  console[method] = (message) => messages.push(message);
  try {
    await action();
  } finally {
    console[method] = original;
  }
  return messages;
}

/** Runs `use` with a new canvas and its context for `mode`. */
export async function withSurface(mode, use) {
  const canvas = document.createElement('canvas');
  const context = canvas.getContext(mode === 'cpu' ? '2d' : mode);
  try {
    await use({ canvas, context });
  } finally {
    context.getExtension?.('WEBGL_lose_context').loseContext();
  }
}
