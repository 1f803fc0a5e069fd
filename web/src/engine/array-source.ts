// New storages: of zeros, or of the arrays that a kernel could be given.

import { allocate, ArrayStorage } from './array-storage';
import { EngineBuffer } from './buffer';
import { CELLS, type Cells, gather, losesBits, requireExact, typeNumber } from './cells';
import { classify, writeOperand } from './classify';
import type { EngineDevice } from './device';
import { Element } from './formats';
import { host } from './host';
import { describeValue, HostArray, Unusable } from './host-array';
import { enter } from './native';
import { BufferView } from './operand';
import { openRecords, writeView } from './records';
import type { Device } from './types';
import { type CellType, countOf, denseView, transposeView, type View } from './views';

/** Data for a device array. */
export interface ArraySource {
  readonly shape: readonly number[];
  /** The type that holds its values. */
  readonly type: CellType;
  /** `view` is dense, and has its shape. Or it is a list of as many cells, and fills the storage as it is. */
  store(type: CellType, view: View): ArrayStorage;
}

export function zeroedStorage(device: Device, type: CellType, view: View): ArrayStorage {
  const buffer = allocate(device as EngineDevice, type, view);
  return new ArrayStorage(buffer, type, countOf(view), new CELLS[type](countOf(view)));
}

export function arraySource(on: Device, data: unknown): ArraySource {
  const device = on as EngineDevice;
  let source = classify(data);
  if (source instanceof EngineBuffer && source.device !== device) source = source.toHostArray();
  if (source instanceof BufferView && source.buffer.device !== device)
    source = new Unusable('a device array of another GPU instance');
  if (source instanceof HostArray && source.element === Element.Pixel) source = new Unusable('an image');

  if (source instanceof HostArray) return onHost(device, source);
  if (source instanceof EngineBuffer || source instanceof BufferView) return onDevice(device, source);
  const what = source instanceof Unusable ? source.description : describeValue(source);
  throw new Error(`A device array cannot be made from ${what}`);
}

function typeOf(element: number): CellType {
  if (element === Element.Float) return 'float';
  return element === Element.Int8 || element === Element.Int16 || element === Element.Int32 ? 'int' : 'uint';
}

function onHost(device: EngineDevice, source: HostArray): ArraySource {
  const { shape, element } = source;
  const store = (type: CellType, view: View) => {
    const buffer = allocate(device, type, view);
    try {
      let cells: Cells = new CELLS[type](countOf(view));
      enter(() => host.write(0, cells, shape[shape.length - 1]), [source]);
      if (losesBits(device, type)) cells.forEach(requireExact);
      const rowMajor = denseView(shape);
      if (shape.length > 1 && String(view.strides) !== String(rowMajor.strides))
        cells = gather(cells, transposeView(rowMajor));
      return new ArrayStorage(buffer, type, cells.length, cells, true);
    } catch (error) {
      buffer.release();
      throw error;
    }
  };
  return { shape, type: typeOf(element), store };
}

function onDevice(device: EngineDevice, source: EngineBuffer | BufferView): ArraySource {
  const store = (type: CellType, view: View) =>
    enter((module) => {
      openRecords(module, 2);
      writeView(0, -1, view);
      writeOperand(1, source, false);
      device.connection.native.arrays().convert(typeNumber(type));
      openRecords(module, 1);
      return new ArrayStorage(EngineBuffer.fromRecord(device, 0), type, countOf(view));
    });
  return { shape: (source instanceof BufferView ? source : source.layout).shape, type: 'float', store };
}
