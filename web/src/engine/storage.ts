// Storages that never change: a kernel's results, and constants.

import type { Cells } from '../data/elements';
import { HostArray } from '../data/host-array';
import { pixelsOf } from '../data/images';
import type { Layout } from '../data/layout';
import { shapeResult, type Values } from '../data/results';
import { Connection } from './connection';
import type { Device } from './device';
import { host } from './host';
import { enter, native } from './native';
import { enterWith, Storage, toOperand } from './operands';
import { resultsOf, whenFinished } from './outcome';
import { openRecords, readLayout, readValue, takeCells, writeHostArray } from './records';

/** An array's padded buffer, on the host. */
export class HostCopy {
  constructor(
    readonly cells: Cells,
    readonly layout: Layout,
  ) {}

  /** A picture reads as `[y][x][4]`, from 0 to 1. The rows may be views of `cells`. */
  toArray(): Values {
    return shapeResult(this.cells, this.layout);
  }

  [toOperand](): HostArray {
    const { element, shape, pitch, vectorCells } = this.layout;
    return new HostArray(element, shape, this.cells, pitch, vectorCells);
  }
}

const takeCopy = (index: number) => new HostCopy(takeCells(index), readLayout(index));

let cpu: Connection | undefined;

/**
 * Images go by way of `device`, so that their pixels are those that a kernel there would read; or by way of the
 * CPU, if that cannot be waited for.
 */
export function download(device: Device, array: Storage | HostArray): HostCopy {
  const { address } = device.cannotWait ? (cpu ??= new Connection()) : device.connection;
  return resultsOf(
    enterWith([array], (module) => module._lockstep_download(address, false)),
    takeCopy,
  )[0];
}

/** The `GPUBuffer` of a live storage on WebGPU, once its device has opened. Otherwise null. */
export function gpuBufferOf({ device, handle }: Storage): object | null {
  if (device.backend !== 'webgpu' || !handle.isLive) return null;
  const block = enter((module) => module.block(device.connection.address, handle.id));
  return (host.valueAt(block) as { expose(): object | null }).expose();
}

/** Gives the module an array that nobody will change. It is uploaded when it is first read, and only then. */
export function hold(device: Device, array: HostArray): Storage {
  const id = enter((module) => {
    openRecords(1);
    writeHostArray(0, array, host.hold(array));
    return module._lockstep_hold();
  });
  return new Storage(device, id);
}

/** One reference to a kernel's result. No run writes to an existing one, so a clone is a free snapshot. */
export class Output {
  #storage: Storage;

  constructor(
    readonly device: Device,
    id: number,
    readonly layout: Layout,
  ) {
    this.#storage = new Storage(this.device, id);
  }

  static fromRecord(device: Device, index: number): Output {
    return new Output(device, readValue(index), readLayout(index));
  }

  get released(): boolean {
    return !this.#storage.handle.isLive;
  }

  get id(): number {
    return this.#live.handle.id;
  }

  /** Null but on WebGL, and once released. Clones share it. */
  get texture(): WebGLTexture | null {
    return this.released ? null : native().texture(this.device.connection.address, this.id);
  }

  get buffer(): object | null {
    return gpuBufferOf(this.#storage);
  }

  /** Throws if it was released, or lost with its context. */
  download(): HostCopy {
    return download(this.device, this.#live);
  }

  /** The same without blocking. */
  async downloadLater(): Promise<HostCopy> {
    const { connection } = this.device;
    const outcome = enterWith([this.#live], (module) => module._lockstep_download(connection.address, true));
    return (await whenFinished([connection], outcome, takeCopy))[0];
  }

  /** A picture's RGBA bytes, as its canvas would give them: the top row first, unless `bottomFirst`. */
  pixels(bottomFirst = false): Uint8ClampedArray<ArrayBuffer> {
    return this.#pixelsOf(this.download(), bottomFirst);
  }

  async pixelsLater(bottomFirst = false): Promise<Uint8ClampedArray<ArrayBuffer>> {
    return this.#pixelsOf(await this.downloadLater(), bottomFirst);
  }

  clone(): Output {
    return new Output(
      this.device,
      enterWith([this.#live], (module) => module._lockstep_hold()),
      this.layout,
    );
  }

  /** Makes this reference read as zeros. Clones keep their values. */
  clear(): void {
    const count = enterWith([this.#live], (module) =>
      module._lockstep_zeros_like(this.device.connection.address),
    );
    const [id] = resultsOf(count, readValue);
    this.release();
    this.#storage = new Storage(this.device, id);
  }

  /** Harmless when repeated, and done by the garbage collector if forgotten. */
  release(): void {
    this.#storage.handle.close();
  }

  [toOperand](): Storage {
    return this.#storage;
  }

  #pixelsOf({ cells }: HostCopy, bottomFirst: boolean): Uint8ClampedArray<ArrayBuffer> {
    const { format, shape } = this.layout;
    if (format !== 'unorm8' || shape.length !== 3)
      throw new Error("Only a graphical kernel's result has pixels");
    const bytes = pixelsOf(cells, shape, bottomFirst);
    if (this.device.isOpaque) for (let alpha = 3; alpha < bytes.length; alpha += 4) bytes[alpha] = 255;
    return bytes;
  }

  get #live(): Storage {
    if (!this.released) return this.#storage;
    const how = this.device.connection.isOpen ? 'deleted' : 'deleted when its GPU instance was destroyed';
    throw new Error(`This texture was ${how}`);
  }
}
