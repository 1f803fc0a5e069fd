// Pipeline results, and which of them a call overwrites.
import { judgeValue } from './judge.js';
import { ask } from './promises.js';

const shapeOf = (value) => (Array.isArray(value) ? [value.length, ...shapeOf(value[0])] : []);

/** Nested numbers, described as in host-arrays.js. */
export const asFloats = (value) => ({ type: 'Float32Array', shape: shapeOf(value), items: value.flat(3) });

export function textureThing(world, real, value, isVector) {
  const texture = { real, value, isVector, shape: shapeOf(value), now: () => asFloats(texture.value) };
  world.textures.push(texture);
  return texture;
}

/** On the CPU a result is plain arrays, of which the manual promises nothing once they are deleted. */
export function noteDeleted(world, texture) {
  if (world.isGPU) texture.fault = /deleted|lost/;
  else texture.isRetired = true;
}

/** Gives up on a result that may or may not have been overwritten. */
export function retireLastResult(kernel) {
  if (kernel.lastResult) kernel.lastResult.isRetired = true;
  kernel.lastResult = undefined;
}

/** The thing for what a call of a pipeline kernel will return. A new one has no `real` until `identify`. */
export function noteResult(world, kernel, value) {
  const { output, immutable } = kernel.settings;
  const isVector = shapeOf(value).length > output.length;
  if (immutable) return textureThing(world, undefined, value, isVector);

  const last = kernel.lastResult;
  if (
    last &&
    !last.fault &&
    !last.isRetired &&
    last.isVector === isVector &&
    `${last.shape}` === `${shapeOf(value)}`
  )
    return Object.assign(last, { value });
  retireLastResult(kernel);
  return (kernel.lastResult = textureThing(world, undefined, value, isVector));
}

export function identify(texture, real) {
  texture.real ??= real;
  judgeValue('whether a pipeline kernel returns the same texture again', real === texture.real, true);
}

export function inspectTexture(world, { real, value, fault }, inFlight) {
  const expectation = fault ? { error: fault } : { value };
  return ask(world, 'the values of a texture', () => real.toArray(), expectation, { inFlight });
}
