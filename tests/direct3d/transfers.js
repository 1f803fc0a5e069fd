// The WebGL methods that move data. context.js says what a method is given. ANGLE's "robust" functions take
// an array's size, and raise WebGL's error where it is too small.
import { GL } from './constants.js';
import { callForInt, callForPointer, post, toFill } from './wire.js';

const ARRAYS_OF_TYPE = new Map([
  [GL.UNSIGNED_BYTE, ['Uint8Array', 'Uint8ClampedArray']],
  [GL.INT, ['Int32Array']],
  [GL.UNSIGNED_INT, ['Uint32Array']],
  [GL.FLOAT, ['Float32Array']],
]);

/** The settings of `pixelStorei` that a browser keeps, and not the driver. */
export const defaultUnpacking = () =>
  new Map([
    [GL.UNPACK_FLIP_Y_WEBGL, false],
    [GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false],
    [GL.UNPACK_COLORSPACE_CONVERSION_WEBGL, GL.BROWSER_DEFAULT_WEBGL],
  ]);

/** WebGL raises an error for an array of another type than the pixels. OpenGL cannot see that. */
function suits(state, pixels, type) {
  if (ARRAYS_OF_TYPE.get(type)?.includes(pixels.constructor.name) !== false) return true;
  state.errors.add(GL.INVALID_OPERATION);
  return false;
}

/** `args` are those before the pixels, and end with their type. */
function upload(state, name, args, pixels, start = 0) {
  if (pixels === undefined)
    throw new Error("The Direct3D bridge has no images: give the case `needs: ['dom']`");
  if (pixels === null) return post(name, ...args, null);
  if ([GL.UNPACK_FLIP_Y_WEBGL, GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL].some((key) => state.unpacking.get(key))) {
    throw new Error('The Direct3D bridge cannot flip or premultiply an upload');
  }
  const part = pixels.subarray(start);
  if (suits(state, pixels, args.at(-1))) post(`${name}RobustANGLE`, ...args, part.byteLength, part);
}

export const TRANSFERS = {
  pixelStorei({ unpacking }, name, value) {
    if (!unpacking.has(name)) post('glPixelStorei', name, value);
    else unpacking.set(name, name === GL.UNPACK_COLORSPACE_CONVERSION_WEBGL ? value : Boolean(value));
  },
  texImage2D(state, target, level, internalFormat, width, height, border, format, type, ...pixels) {
    // Only a sized format can be drawn to, so Chrome gives WebGL1's floats one.
    const needsSize = state.version === 1 && internalFormat === GL.RGBA && type === GL.FLOAT;
    const sized = needsSize ? GL.RGBA32F : internalFormat;
    upload(state, 'glTexImage2D', [target, level, sized, width, height, border, format, type], ...pixels);
  },
  texSubImage2D: (state, ...args) => upload(state, 'glTexSubImage2D', args.slice(0, 8), ...args.slice(8)),
  readPixels(state, x, y, width, height, format, type, target, start = 0) {
    const args = [x, y, width, height, format, type];
    if (typeof target === 'number') return post('glReadPixels', ...args, target);
    if (!suits(state, target, type)) return;
    const part = target.subarray(start);
    callForInt('glReadPixelsRobustANGLE', ...args, part.byteLength, null, null, null, toFill(part));
  },
  bufferData(_, target, data, usage, start = 0, length = 0) {
    if (typeof data === 'number') return post('glBufferData', target, data, null, usage);
    const part = data.subarray(start, length === 0 ? undefined : start + length);
    post('glBufferData', target, part.byteLength, part, usage);
  },
  bufferSubData: (_, target, offset, data) => post('glBufferSubData', target, offset, data.byteLength, data),
};

export function getBufferSubData(_, target, offset, array) {
  const mapped = callForPointer('glMapBufferRange', target, offset, array.byteLength, GL.MAP_READ_BIT);
  if (!mapped) return;
  callForPointer('memcpy', toFill(array), mapped, array.byteLength);
  post('glUnmapBuffer', target);
}
