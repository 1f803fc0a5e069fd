// ANGLE's contexts on Direct3D 11, and the surfaces that stand for canvases.
import { callForInt, callForOutput, callForPointer, post, toFill } from './wire.js';

const EGL = {
  ALPHA_SIZE: 0x3021,
  BLUE_SIZE: 0x3022,
  GREEN_SIZE: 0x3023,
  RED_SIZE: 0x3024,
  SURFACE_TYPE: 0x3033,
  PBUFFER_BIT: 1,
  NONE: 0x3038,
  HEIGHT: 0x3056,
  WIDTH: 0x3057,
  CONTEXT_CLIENT_VERSION: 0x3098,
  PLATFORM_ANGLE: 0x3202,
  PLATFORM_ANGLE_TYPE: 0x3203,
  PLATFORM_ANGLE_TYPE_D3D11: 0x3208,
  CONTEXT_WEBGL_COMPATIBILITY: 0x33ac,
  CONTEXT_BIND_GENERATES_RESOURCE: 0x33ad,
  ROBUST_RESOURCE_INITIALIZATION: 0x3453,
  CONTEXT_OPENGL_BACKWARDS_COMPATIBLE: 0x3483,
};

const attributes = (values) =>
  Int32Array.of(...Object.entries(values).flatMap(([name, value]) => [EGL[name], value]), EGL.NONE);

function openDisplay() {
  const direct3d = attributes({ PLATFORM_ANGLE_TYPE: EGL.PLATFORM_ANGLE_TYPE_D3D11 });
  const display = callForPointer('eglGetPlatformDisplayEXT', EGL.PLATFORM_ANGLE, null, direct3d);
  if (callForInt('eglInitialize', display, null, null)) return display;
  throw new Error(
    'ANGLE could not start Direct3D 11. Wine needs a display with OpenGL. ' +
      'On Debian: apt-get install libgl1 libgl1-mesa-dri',
  );
}

function chooseConfig() {
  const config = new BigInt64Array(1);
  const wanted = { SURFACE_TYPE: EGL.PBUFFER_BIT, RED_SIZE: 8, GREEN_SIZE: 8, BLUE_SIZE: 8, ALPHA_SIZE: 8 };
  callForOutput('eglChooseConfig', display, attributes(wanted), toFill(config), 1);
  return Number(config[0]);
}

const display = openDisplay();
const config = chooseConfig();
const living = new Set();
let current = null;

export class EglContext {
  #context;
  #surface = null;
  #size = '';

  /** It validates calls and translates shaders by WebGL's rules, as a context of Chrome's does. */
  constructor(webglVersion) {
    const likeChrome = attributes({
      CONTEXT_CLIENT_VERSION: webglVersion + 1,
      CONTEXT_OPENGL_BACKWARDS_COMPATIBLE: false,
      CONTEXT_WEBGL_COMPATIBILITY: true,
      CONTEXT_BIND_GENERATES_RESOURCE: false,
      ROBUST_RESOURCE_INITIALIZATION: true,
    });
    this.#context = callForPointer('eglCreateContext', display, config, null, likeChrome);
    if (!this.#context) throw new Error(`ANGLE gave no context: EGL error ${callForInt('eglGetError')}`);
    living.add(this);
  }

  /** Later calls go to this context, and draw to a surface of this size. */
  makeCurrent({ width, height }) {
    const size = `${width} by ${height}`;
    if (current === this && size === this.#size) return;
    if (size !== this.#size) {
      if (this.#surface) post('eglDestroySurface', display, this.#surface);
      const extent = attributes({ WIDTH: Math.max(width, 1), HEIGHT: Math.max(height, 1) });
      this.#surface = callForPointer('eglCreatePbufferSurface', display, config, extent);
      if (!this.#surface) throw new Error(`ANGLE gave no surface of ${size}`);
      this.#size = size;
    }
    post('eglMakeCurrent', display, this.#surface, this.#surface, this.#context);
    current = this;
  }

  destroy() {
    post('eglMakeCurrent', display, null, null, null);
    current = null;
    if (this.#surface) post('eglDestroySurface', display, this.#surface);
    callForInt('eglDestroyContext', display, this.#context);
    living.delete(this);
  }
}

/** The host outlives a page. */
export function destroyContexts() {
  for (const context of living) context.destroy();
}
