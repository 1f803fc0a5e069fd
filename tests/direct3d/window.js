// The globals of a page, as far as WebGL needs them. A case that needs more of a DOM says so.
import { WebGL2RenderingContext, WebGLRenderingContext } from './context.js';

const CONTEXTS = { webgl: WebGLRenderingContext, webgl2: WebGL2RenderingContext };

class HTMLCanvasElement extends EventTarget {
  width = 300;
  height = 150;
  #context;

  get [Symbol.toStringTag]() {
    return 'HTMLCanvasElement';
  }

  getContext(type) {
    if (!Object.hasOwn(CONTEXTS, type)) return null;
    this.#context ??= new CONTEXTS[type](this);
    return this.#context instanceof CONTEXTS[type] ? this.#context : null;
  }
}

class ImageData {
  constructor(data, width, height) {
    Object.assign(this, { data, width, height });
  }
}

function createElement(tag) {
  if (tag === 'canvas') return new HTMLCanvasElement();
  throw new Error(`The Direct3D bridge has no <${tag}>: give the case \`needs: ['dom']\``);
}

export const WINDOW = {
  window: globalThis,
  self: globalThis,
  document: { createElement },
  HTMLCanvasElement,
  ImageData,
  WebGLRenderingContext,
  WebGL2RenderingContext,
};
