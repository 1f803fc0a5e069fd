import { HostArray } from '../data/host-array';
import { classify, type Device, download } from '../engine';
import { Input } from './input';
import { copyOf } from './rows';

/**
 * A copy of a host array, an `Input` or an image, which the caller cannot reach. An array keeps its form, and an
 * image becomes the pixels that `device` reads. Undefined for anything else.
 */
export function snapshotOf(value: unknown, device: Device): unknown {
  const array = classify(value);
  if (!(array instanceof HostArray)) return undefined;
  if (array.images) return download(device, array);
  if (value instanceof Input) return new Input(copyOf(value.value), value.size);
  return copyOf(value, array.shape.length);
}
