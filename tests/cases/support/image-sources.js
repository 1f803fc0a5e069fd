// Images and videos made in the page, all of four quarters: red and green above blue and white.
import { times } from './webgl.js';

const COLORS = ['#f00', '#0f0', '#00f', '#fff'];

export function quarters(width, height, colors = COLORS) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const painter = canvas.getContext('2d');
  colors.forEach((color, i) => {
    painter.fillStyle = color;
    painter.fillRect(((i % 2) * width) / 2, ((i >> 1) * height) / 2, width / 2, height / 2);
  });
  return canvas;
}

/** The colours that the browser itself draws for `image`, from the bottom row up. */
export function asDrawn(image, width, height) {
  const painter = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  painter.drawImage(image, 0, 0, width, height);
  const colorAt = (x, y) =>
    Array.from(painter.getImageData(x, y, 1, 1).data.slice(0, 3), (byte) => byte / 255);
  return times(height, (y) => times(width, (x) => colorAt(x, height - 1 - y)));
}

/** Sets `properties` on an image and waits for it. Firefox's `decode` alone may answer for the previous source. */
export async function loaded(properties, image = new Image()) {
  Object.assign(image, properties);
  do await new Promise((resolve) => setTimeout(resolve, 5));
  while (!image.complete);
  await image.decode();
  return image;
}

const bytesOf = (base64) => [...atob(base64)].map((character) => character.charCodeAt(0));
const urlOf = (type, bytes) => `data:${type};base64,${btoa(String.fromCharCode(...bytes))}`;
const ascii = (text) => bytesOf(btoa(text));
const u16 = (n) => [n >> 8, n & 255];
const u32 = (n) => [...u16(n >>> 16), ...u16(n & 65535)];

/** A JPEG whose EXIF data says how it is turned, and how many of its pixels make one of the page's. */
export function photograph(canvas, { orientation = 1, density = 1 }) {
  const short = (tag, value) => [u16(tag), u16(3), u32(1), u16(value), u16(0)];
  const offset = (tag, type, at) => [u16(tag), u16(type), u32(1), u32(at)];
  const directory = (...fields) => [u16(fields.length), fields, u32(0)];
  const [RESOLUTION_AT, SIZE_AT, INCHES] = [74, 82, 2];
  const exif = [
    [ascii('Exif\0\0MM\0*'), u32(8)],
    directory(
      short(0x112, orientation),
      offset(0x11a, 5, RESOLUTION_AT),
      offset(0x11b, 5, RESOLUTION_AT),
      short(0x128, INCHES),
      offset(0x8769, 4, SIZE_AT),
    ),
    [u32(72 * density), u32(1)],
    directory(short(0xa002, canvas.width / density), short(0xa003, canvas.height / density)),
  ].flat(Infinity);
  const jpeg = bytesOf(canvas.toDataURL('image/jpeg', 1).split(',')[1]);
  return urlOf('image/jpeg', [0xff, 0xd8, 0xff, 0xe1, ...u16(exif.length + 2), ...exif, ...jpeg.slice(2)]);
}

/** An SVG image with these attributes on its root. */
export function drawing(attributes) {
  const squares = COLORS.map(
    (color, i) => `<rect x="${8 * (i % 2)}" y="${8 * (i >> 1)}" width="8" height="8" fill="${color}"/>`,
  );
  const root = `xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" preserveAspectRatio="none" ${attributes}`;
  return urlOf('image/svg+xml', ascii(`<svg ${root}>${squares.join('')}</svg>`));
}

/** The quarters as a VP8 key frame of 32 by 32 pixels. */
const KEY_FRAME =
  'kAQAnQEqIAAgAAGHCIWFiJmEiAgCAnW6JMG+A/hX+mfMM6C91f1rzvsyeK8WQP75fb//FKjVtf/qc2rZOb/wAwbQZzm7hXO2X9A0LF1TteovTTv/k8mb3mq9tLAh6QA=';

/** A WebM file that asks for that frame to be shown in another shape. */
function film(displayWidth, displayHeight) {
  const element = (id, ...content) => {
    const bytes = content.flat();
    return [...u32(id).filter(Boolean), ...u16(0x4000 | bytes.length), ...bytes];
  };
  const sizes = [
    element(0xb0, 32),
    element(0xba, 32),
    element(0x54b0, displayWidth),
    element(0x54ba, displayHeight),
  ];
  const track = [element(0xd7, 1), element(0x73c5, 1), element(0x83, 1), element(0x86, ascii('V_VP8'))];
  const frameAt = (time) => element(0xa3, 0x81, u16(time), 0x80, bytesOf(KEY_FRAME));
  return urlOf('video/webm', [
    ...element(0x1a45dfa3, element(0x4282, ascii('webm')), element(0x4287, 2), element(0x4285, 2)),
    ...element(
      0x18538067,
      element(0x1549a966, element(0x2ad7b1, u32(1e6)), element(0x4489, u32(0x43480000))),
      element(0x1654ae6b, element(0xae, ...track, element(0xe0, ...sizes))),
      element(0x1f43b675, element(0xe7, 0), frameAt(0), frameAt(100)),
    ),
  ]);
}

/** A video of 32 by 32 stored pixels, played to its end. */
export async function playedVideo(displayWidth, displayHeight) {
  const video = Object.assign(document.createElement('video'), {
    muted: true,
    src: film(displayWidth, displayHeight),
  });
  const ended = new Promise((resolve) => video.addEventListener('ended', resolve));
  await video.play();
  await ended;
  return video;
}
