import type { NativeArrays } from 'lockstep-native';
import { EngineBuffer } from './buffer';
import { CELLS, type Cells, losesBits, requireExact, typeNumber } from './cells';
import type { EngineDevice } from './device';
import { asHostArray } from './host-array';
import { enter, native } from './native';
import { BufferView } from './operand';
import { openRecords, readView, writeView } from './records';
import type { DeviceBuffer } from './types';
import { type CellType, countOf, denseView, type View } from './views';

/** In the order of `Arrays::Reduction` in native/bindings/arrays.h. */
const REDUCTIONS = ['sum', 'min', 'max', 'argmin', 'argmax', 'cumsum'] as const;
export type Reduction = (typeof REDUCTIONS)[number];

/** Scattering one element costs about as much as uploading this many. */
const UPLOADS_PER_EDIT = 32;

/** A storage this small is sent whole, whatever changed. */
const SMALL = 1 << 14;

/**
 * The elements behind a device array and its views: a buffer that is written in place, and the host's mirror of
 * it. Neither is brought up to date until it is read.
 */
export class ArrayStorage {
  readonly device: EngineDevice;

  private readonly arrays: NativeArrays;
  private readonly losesBits: boolean;
  /** One cell, in which a value is converted. */
  private readonly cell: Cells;
  /** The host's writes that the buffer lacks, while they are few. The mirror has them too. */
  private edits: { positions: number[]; values: number[] } | null = null;

  /** With a mirror, `isUnsent` says that it must replace the buffer's contents. */
  constructor(
    private buffer: EngineBuffer,
    readonly type: CellType,
    private readonly length: number,
    private mirror: Cells | null = null,
    private isUnsent = false,
  ) {
    this.device = buffer.device;
    this.arrays = this.device.connection.native.arrays();
    this.losesBits = losesBits(this.device, type);
    this.cell = new CELLS[type](1);
  }

  requireLive(): void {
    if (!this.buffer.released) return;
    const cause = this.device.connection.isOpen ? '' : ' when its GPU instance was destroyed';
    throw new Error(`This device array was deleted${cause}`);
  }

  get isDeleted(): boolean {
    return this.buffer.released;
  }

  delete(): void {
    this.buffer.release();
    this.mirror = this.edits = null;
  }

  /** The mirror, for reading. It costs a readback if a kernel has written since the last one. */
  get cells(): Cells {
    if (this.mirror) return this.mirror;
    const read = this.buffer.read() as Cells;
    const mirror = this.losesBits ? new CELLS[this.type](read) : read;
    const { edits } = this;
    edits?.positions.forEach((position, i) => (mirror[position] = edits.values[i]));
    return (this.mirror = mirror);
  }

  write(position: number, given: number): void {
    this.cell[0] = given;
    const value = this.cell[0];
    if (this.losesBits) requireExact(value);
    if (!this.isUnsent) this.noteEdit(position, value);
    if (this.mirror) this.mirror[position] = value;
  }

  /** For a kernel's argument. */
  operand({ shape, strides, offset }: View): BufferView {
    if (!this.isDeleted) this.send();
    return new BufferView(this.buffer, shape, strides, offset);
  }

  /** Writes a kernel's result over `view`, which has its shape. */
  place(values: DeviceBuffer, view: View): void {
    this.act(view, (type) => this.arrays.place(type, (values as EngineBuffer).id));
    this.mirror = null;
  }

  /** Writes a list that a kernel computed to these positions. */
  scatter(values: DeviceBuffer, positions: Int32Array): void {
    this.send();
    this.move(values, positions);
    this.mirror = null;
  }

  /** The value, and for `argmin` and `argmax` its index. */
  reduceAll(view: View, reduction: Reduction): number[] {
    return this.act(view, (type) => this.arrays.reduceAll(type, REDUCTIONS.indexOf(reduction)));
  }

  /** The same along an axis, in new storages that `view` of the result describes. */
  reduce(view: View, reduction: Reduction, axis?: number): { storages: ArrayStorage[]; view: View } {
    return this.act(view, (type) => {
      this.arrays.reduce(type, REDUCTIONS.indexOf(reduction), axis);
      const types: CellType[] = reduction.startsWith('arg') ? [this.type, 'int'] : [this.type];
      openRecords(native(), 3);
      const result = readView(types.length);
      const adopt = (type: CellType, i: number) =>
        new ArrayStorage(EngineBuffer.fromRecord(this.device, i), type, countOf(result));
      return { storages: types.map(adopt), view: result };
    });
  }

  private noteEdit(position: number, value: number): void {
    const isCheapToSend = this.mirror !== null && this.length <= SMALL;
    const room = isCheapToSend ? 0 : Math.max(this.length, SMALL) / UPLOADS_PER_EDIT;
    const edits = (this.edits ??= { positions: [], values: [] });
    if (edits.positions.length < room) {
      edits.positions.push(position);
      edits.values.push(value);
    } else {
      this.mirror = this.cells;
      this.isUnsent = true;
      this.edits = null;
    }
  }

  /** Brings the buffer up to date. With a mirror, that outlives even a lost context. */
  private send(): void {
    if (this.mirror && this.arrays.isLost(this.buffer.id)) {
      const buffer = allocate(this.device, this.type, denseView([this.length]));
      this.buffer.release();
      this.buffer = buffer;
      this.isUnsent = true;
    }
    if (this.isUnsent) {
      enter(() => this.arrays.upload(this.buffer.id), [asHostArray(this.mirror)]);
    } else if (this.edits) {
      const values = this.device.upload(new CELLS[this.type](this.edits.values));
      try {
        this.move(values, new Int32Array(this.edits.positions));
      } finally {
        values.release();
      }
    }
    this.isUnsent = false;
    this.edits = null;
  }

  private move(values: DeviceBuffer, positions: Int32Array): void {
    enter(() => this.arrays.scatter(this.buffer.id, (values as EngineBuffer).id, positions));
  }

  private act<T>(view: View, action: (type: number) => T): T {
    this.send();
    return enter((module) => {
      openRecords(module, 3);
      writeView(0, this.buffer.id, view);
      return action(typeNumber(this.type));
    });
  }
}

/** A zeroed buffer for `view`, which is dense. */
export function allocate(device: EngineDevice, type: CellType, view: View): EngineBuffer {
  return enter((module) => {
    openRecords(module, 1);
    writeView(0, -1, view);
    device.connection.native.arrays().allocate(typeNumber(type));
    openRecords(module, 1);
    return EngineBuffer.fromRecord(device, 0);
  });
}
