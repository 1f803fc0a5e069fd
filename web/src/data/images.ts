// Pictures as arguments: their sizes, and their pixels where WebGL cannot take them directly.

import { type Context2D, createCanvas } from './canvas';
import { uploadsAtSize } from './upload-size';

interface Pixels {
  data: Uint8ClampedArray | Uint8Array;
  width: number;
  height: number;
}

export type Image = Exclude<TexImageSource, ImageData> | Pixels;

/** The properties that hold the size of each kind's pixels. */
const SIZES: Record<string, [width: string, height: string] | undefined> = {
  HTMLImageElement: ['naturalWidth', 'naturalHeight'],
  HTMLVideoElement: ['videoWidth', 'videoHeight'],
  VideoFrame: ['displayWidth', 'displayHeight'],
  HTMLCanvasElement: ['width', 'height'],
  OffscreenCanvas: ['width', 'height'],
  ImageBitmap: ['width', 'height'],
};

const kindOf = (value: object): string =>
  (value as { [Symbol.toStringTag]?: string })[Symbol.toStringTag] ?? '';

/** An `ImageData`, or what stands for one in Node. */
function isPixels(value: object): value is Pixels {
  const { data, width, height } = value as Pixels;
  const isBytes = ArrayBuffer.isView(data) && kindOf(data).startsWith('Uint8');
  return isBytes && Number.isInteger(width) && Number.isInteger(height) && data.length === width * height * 4;
}

export function isImage(value: unknown): value is Image {
  return (
    typeof value === 'object' && value !== null && (SIZES[kindOf(value)] !== undefined || isPixels(value))
  );
}

const HAVE_CURRENT_DATA = 2;

/** It reads as zeros, so that a render loop can start before its video does. */
const isVideoWithoutFrame = (image: Image): boolean =>
  (image as HTMLVideoElement).readyState < HAVE_CURRENT_DATA;

function ownSizeOf(image: Image): [width: number, height: number] {
  const [width, height] = SIZES[kindOf(image)] ?? ['width', 'height'];
  const properties = image as unknown as Record<string, number>;
  return [properties[width], properties[height]];
}

/** An element is read at its `width` and `height`, where it has them. Zeros for an image that has not loaded. */
export function sizeOf(image: Image): [width: number, height: number] {
  const [width, height] = ownSizeOf(image);
  const element = image as { complete?: boolean; width?: number; height?: number };
  if (element.complete === false || (element.complete && width === 0)) return [0, 0];
  const least = Number(isVideoWithoutFrame(image));
  return [element.width || width || least, element.height || height || least];
}

/** Whether WebGL's own upload of `image` has the pixels that a 2D canvas would give at `sizeOf(image)`. */
export function isUploadable(image: Image, gl: WebGLRenderingContext): boolean {
  if (isPixels(image)) return false;
  const kind = kindOf(image);
  if (kind === 'OffscreenCanvas' || kind === 'HTMLCanvasElement') return true;
  // WebGL will not flip a bitmap, and draws a vector image at the size of its element.
  if (kind === 'ImageBitmap') return false;
  const size = sizeOf(image);
  if (isVideoWithoutFrame(image) || String(size) !== String(ownSizeOf(image))) return false;
  if (kind === 'HTMLImageElement')
    return uploadsAtSize(gl, image, size, image, [(image as HTMLImageElement).currentSrc]);
  if (kind === 'HTMLVideoElement') {
    const { currentSrc, srcObject } = image as HTMLVideoElement;
    return uploadsAtSize(gl, image, size, image, [currentSrc, srcObject]);
  }
  // Each frame of a stream is a new object, so all share one answer for as long as they are alike.
  const { codedWidth, codedHeight, visibleRect } = image as VideoFrame;
  const geometry = [codedWidth, codedHeight, visibleRect?.width, visibleRect?.height];
  return uploadsAtSize(gl, image, size, image.constructor, geometry);
}

let easel: Context2D | null | undefined;

function bytesOf(image: Image, width: number, height: number): Pixels['data'] {
  if (isPixels(image)) return image.data;
  if (isVideoWithoutFrame(image)) return new Uint8Array(width * height * 4);
  const context =
    easel ?? (createCanvas()?.getContext('2d', { willReadFrequently: true }) as Context2D | null);
  if (!context) throw new Error('Reading an image needs a 2D canvas, and none could be made');
  // An image from another origin taints it for good, so it is kept only after a success.
  easel = null;
  context.canvas.width = width;
  context.canvas.height = height;
  context.drawImage(image, 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);
  easel = context;
  return data;
}

const UNROUNDED = { premultiplyAlpha: 'none' } as const;

/** Chromium's own scaling leaves a vector image blank, so an `<img>` with no bitmap of this size is drawn. */
async function bitmapOfElement(image: HTMLImageElement, width: number, height: number): Promise<ImageBitmap> {
  const { currentSrc } = image;
  const bitmap = await createImageBitmap(image, UNROUNDED).catch(() => null);
  if (bitmap?.width === width && bitmap.height === height) return bitmap;
  bitmap?.close();
  if (image.currentSrc !== currentSrc || !image.complete)
    throw new Error('An image was given another source while it was being read: await the call first');
  const bytes = bytesOf(image, width, height) as Uint8ClampedArray<ArrayBuffer>;
  return createImageBitmap(new ImageData(bytes, width, height), UNROUNDED);
}

/** The images as they are now, or null if they are bytes already. */
export function bitmapsOf(images: Image[], width: number, height: number): Promise<ImageBitmap>[] | null {
  if (images.some((image) => isPixels(image) || isVideoWithoutFrame(image))) return null;
  return images.map((image) =>
    kindOf(image) === 'HTMLImageElement'
      ? bitmapOfElement(image as HTMLImageElement, width, height)
      : createImageBitmap(image as ImageBitmapSource, {
          ...UNROUNDED,
          resizeWidth: width,
          resizeHeight: height,
        }),
  );
}

/** Copies `height` rows in the opposite order. */
export function copyFlipped(
  source: Pixels['data'],
  target: Pick<Uint8Array, 'set'>,
  width: number,
  height: number,
): void {
  const rowBytes = width * 4;
  for (let y = 0; y < height; y++) {
    target.set(source.subarray(y * rowBytes, (y + 1) * rowBytes), (height - 1 - y) * rowBytes);
  }
}

/** Writes the images one after another, each from its bottom row up. */
export function writeImages(images: Image[], width: number, height: number, target: Uint8Array): void {
  images.forEach((image, i) => {
    copyFlipped(bytesOf(image, width, height), target.subarray(i * width * height * 4), width, height);
  });
}

/** The pixels of a picture that was read back, bottom row first, as its canvas would give them. */
export function pixelsOf(
  bytes: ArrayBufferView,
  [height, width]: readonly number[],
  bottomFirst: boolean,
): Uint8ClampedArray<ArrayBuffer> {
  const pixels = new Uint8ClampedArray(bytes.buffer as ArrayBuffer, 0, width * height * 4);
  if (bottomFirst) return pixels;
  const flipped = new Uint8ClampedArray(pixels.length);
  copyFlipped(pixels, flipped, width, height);
  return flipped;
}
