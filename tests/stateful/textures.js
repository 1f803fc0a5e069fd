// Pipeline results, and which of them a call overwrites.
import { judge, judgeValue, outcomeOf } from './judge.js';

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
  if (world.isWebGL) texture.fault = /deleted|lost/;
  else texture.isRetired = true;
}

/** Gives up on a result that may or may not have been overwritten. */
export function retireLastResult(kernel) {
  if (kernel.lastResult) kernel.lastResult.isRetired = true;
  kernel.lastResult = undefined;
}

/** The thing for what a call of a pipeline kernel returned. */
export function noteResult(world, kernel, real, value) {
  const { output, immutable } = kernel.settings;
  const isVector = shapeOf(value).length > output.length;
  if (immutable) return textureThing(world, real, value, isVector);

  const last = kernel.lastResult;
  if (
    last &&
    !last.fault &&
    !last.isRetired &&
    last.isVector === isVector &&
    `${last.shape}` === `${shapeOf(value)}`
  ) {
    judgeValue('whether a pipeline kernel returns the same texture again', real === last.real, true);
    return Object.assign(last, { value });
  }
  retireLastResult(kernel);
  return (kernel.lastResult = textureThing(world, real, value, isVector));
}

export function inspectTexture({ real, value, fault }) {
  judge(
    'the values of a texture',
    outcomeOf(() => real.toArray()),
    fault ? { error: fault } : { value },
  );
}
