// WebGL's constants, which are those of OpenGL ES and a few more.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { angleFolder } from './install.js';

const WEBGL_ONLY = {
  UNPACK_FLIP_Y_WEBGL: 0x9240,
  UNPACK_PREMULTIPLY_ALPHA_WEBGL: 0x9241,
  CONTEXT_LOST_WEBGL: 0x9242,
  UNPACK_COLORSPACE_CONVERSION_WEBGL: 0x9243,
  BROWSER_DEFAULT_WEBGL: 0x9244,
};

function definedIn(header) {
  const definitions = readFileSync(join(angleFolder, header), 'utf8').matchAll(/^#define GL_(\w+) +(\w+)$/gm);
  return Object.fromEntries(Array.from(definitions, ([, name, value]) => [name, Number(value)]));
}

/** By WebGL's version. */
export const CONSTANTS = {
  1: { ...definedIn('gl2.h'), ...WEBGL_ONLY },
  2: { ...definedIn('gl3.h'), ...WEBGL_ONLY },
};

export const GL = CONSTANTS[2];
