// Device arrays and their views. `model` is the one that the cases use.
import { Model, nested } from '../cases/support/array-model.js';
import { ask } from './promises.js';

export const ROW_TYPES = { float: 'Float32Array', int: 'Int32Array', uint: 'Uint32Array' };

/** The coordinates of each cell, in row-major order. */
export const cellsOf = (shape) =>
  nested(shape, (...at) => ({ at }))
    .flat(3)
    .map(({ at }) => at);

export const fillModel = (model, items) => cellsOf(model.shape).forEach((at, i) => model.set(at, items[i]));

export function viewThing(real, model, storage) {
  return {
    real,
    model,
    storage,
    shape: model.shape,
    get fault() {
      return this.isDeleted || storage.isDeleted ? /deleted/ : undefined;
    },
    get isRetired() {
      return storage.isRetired;
    },
    now: () => ({ type: ROW_TYPES[storage.type], shape: model.shape, items: model.toArray().flat(3) }),
  };
}

/** `isMirrored` says that no kernel has written since the host last read, so that it outlives a lost context. */
export function arrayThing(world, real, { type, shape, items, isMirrored }) {
  const model = Model.zeros(type, shape);
  if (items) fillModel(model, items);
  const storage = { type, isMirrored, writes: 0, failedWrites: [] };
  storage.whole = viewThing(real, model, storage);
  world.storages.push(storage);
  return storage.whole;
}

/** Does a kernel's write to the model. Returns what notes that it failed after all, as with a lost device. */
export function noteWrite({ model, storage }, cells, items) {
  const before = storage.whole.model.toArray();
  cells.forEach((at, i) => model.set(at, items[i]));
  const after = storage.whole.model.toArray();
  storage.isMirrored = false;
  storage.writes++;
  return () => storage.failedWrites.push({ before, after });
}

/** The values with the failed writes undone. They are undefined if something else was written on top of one. */
export const valuesWithoutFailedWrites = ({ whole, failedWrites }) =>
  failedWrites.reduceRight(
    (values, { before, after }) => (`${values}` === `${after}` ? before : undefined),
    whole.model.toArray(),
  );

/** For a read that starts now: what notes its end. A kernel may write in between. */
export function mirroring(storage) {
  const { writes } = storage;
  return () => (storage.isMirrored ||= storage.writes === writes);
}

/** On WebGPU, what needs the values at once may be refused unless the mirror is known to be up to date. */
export const refusalIfStale = (world, storage) =>
  world.isWebGPU && !storage.isMirrored ? /\bread\b/ : undefined;

export function inspectArray(world, { real, model, storage, fault }, inFlight) {
  const expectation = fault ? { error: fault } : { value: model.toArray() };
  return ask(world, 'the values of a device array', () => real.toArray(), expectation, {
    inFlight,
    accept: mirroring(storage),
  });
}
