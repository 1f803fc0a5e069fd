// WebGL's two classes of context. A method of methods.js is given the context's `State` and then its own
// arguments, and is called only while the context is current and not lost.
import { CONSTANTS, GL } from './constants.js';
import { EglContext } from './egl.js';
import { EXTENSIONS, METHODS } from './methods.js';
import { ObjectTable } from './objects.js';
import { defaultUnpacking } from './transfers.js';
import { callForInt, callForString, post } from './wire.js';

const REQUESTABLE_EXTENSIONS_ANGLE = 0x93a8;

/** What a context loses when it is lost. */
class State {
  objects = new ObjectTable();
  unpacking = defaultUnpacking();
  extensions = new Map();
  program = null;
  /** Those that the bridge raised, and not ANGLE. */
  errors = new Set();

  constructor(version) {
    this.version = version;
    this.egl = new EglContext(version);
  }
}

const states = new WeakMap();

function invoke(gl, method, args = []) {
  const state = states.get(gl);
  if (!state) return null;
  state.egl.makeCurrent(gl.canvas);
  return method(state, ...args);
}

function takeError({ errors }) {
  const [error] = errors;
  return errors.delete(error) ? error : callForInt('glGetError');
}

function enableExtension(gl, { enables, constants, methods = {} }) {
  const [enabled, requestable] = [GL.EXTENSIONS, REQUESTABLE_EXTENSIONS_ANGLE].map((list) =>
    callForString('glGetString', list).split(' '),
  );
  const missing = enables.filter((name) => !enabled.includes(name));
  if (!missing.every((name) => requestable.includes(name))) return null;
  for (const name of missing) post('glRequestExtensionANGLE', name);

  const extension = { ...constants };
  for (const [name, method] of Object.entries(methods))
    extension[name] = (...args) => invoke(gl, method, args);
  return extension;
}

/** A loss is also how a page frees a context. As in a browser, the canvas hears of it in a later task. */
function lossExtension(gl, { version }) {
  const tell = (type) => gl.canvas.dispatchEvent(new Event(type, { cancelable: true }));
  return {
    loseContext() {
      invoke(gl, ({ egl, objects }) => {
        objects.invalidateAll();
        egl.destroy();
        states.delete(gl);
        setTimeout(tell, 0, 'webglcontextlost');
      });
    },
    restoreContext() {
      setTimeout(() => {
        if (states.has(gl)) return;
        states.set(gl, new State(version));
        tell('webglcontextrestored');
      });
    },
  };
}

function contextClass(version) {
  class Context {
    constructor(canvas) {
      this.canvas = canvas;
      states.set(this, new State(version));
    }

    get drawingBufferWidth() {
      return this.canvas.width;
    }

    get drawingBufferHeight() {
      return this.canvas.height;
    }

    /** The surface is the same whatever was asked for. */
    getContextAttributes() {
      return { alpha: true, depth: false, stencil: false, antialias: false, preserveDrawingBuffer: true };
    }

    isContextLost() {
      return !states.has(this);
    }

    getError() {
      return invoke(this, takeError) ?? GL.NO_ERROR;
    }

    getExtension(name) {
      return invoke(this, (state) => {
        if (name === 'WEBGL_lose_context') return lossExtension(this, state);
        if (!Object.hasOwn(EXTENSIONS[version], name)) return null;
        const { extensions } = state;
        if (!extensions.has(name)) extensions.set(name, enableExtension(this, EXTENSIONS[version][name]));
        return extensions.get(name);
      });
    }
  }

  Object.assign(Context.prototype, CONSTANTS[version]);
  for (const [name, method] of Object.entries(METHODS[version])) {
    Context.prototype[name] = function (...args) {
      return invoke(this, method, args);
    };
  }
  return Context;
}

export const WebGLRenderingContext = contextClass(1);
export const WebGL2RenderingContext = contextClass(2);
