// Lockstep writes other shaders for a software renderer than for a graphics card.

/** Whom the shaders are for, by the values of `--code`. */
export const CODES = { card: 'a graphics card', software: 'a software renderer' };

export const codeLine = (api, code) =>
  `On ${api}, Lockstep runs the shaders that it writes for ${CODES[code]}.`;

/** Which of them a WebGL renderer of this name gets. The names are those of native/gl/capabilities.cpp. */
export const codeFor = (renderer) =>
  /SwiftShader|llvmpipe|softpipe|Basic Render Driver|Software/.test(renderer) ? 'software' : 'card';

/** Which of them a WebGPU adapter gets, by its `adapterName()`. */
export const codeForAdapter = (adapter) =>
  /swiftshader|llvmpipe|\(fallback\)/i.test(adapter) ? 'software' : 'card';
