// Lockstep writes other shaders for a software renderer than for a graphics card.

/** By the values of `--code`. */
export const CODES = {
  card: 'On WebGL, Lockstep runs the shaders that it writes for a graphics card.',
  software: 'On WebGL, Lockstep runs the shaders that it writes for a software renderer.',
};

/** Which of them a renderer of this name gets. The names are those of native/gl/capabilities.cpp. */
export const codeFor = (renderer) =>
  /SwiftShader|llvmpipe|softpipe|Basic Render Driver|Software/.test(renderer) ? 'software' : 'card';
