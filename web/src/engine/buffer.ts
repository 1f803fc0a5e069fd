import { Handle } from './connection';
import type { EngineDevice } from './device';
import type { Storage } from './formats';
import { Spare } from './host';
import { HostArray } from './host-array';
import { copyFlipped } from './images';
import { enter } from './native';
import { readElement, readLayout, readValue } from './records';
import { shapeResult } from './results';
import type { DeviceBuffer, Layout, Values } from './types';

export class EngineBuffer implements DeviceBuffer {
  private handle: Handle;

  constructor(
    readonly device: EngineDevice,
    id: number,
    readonly layout: Layout,
    private readonly element: number,
  ) {
    this.handle = this.hold(id);
  }

  static fromRecord(device: EngineDevice, index: number): EngineBuffer {
    return new EngineBuffer(device, readValue(index), readLayout(index), readElement(index));
  }

  get released(): boolean {
    return !this.handle.isLive;
  }

  get id(): number {
    if (this.handle.isLive) return this.handle.id;
    const how = this.device.connection.isOpen ? 'deleted' : 'deleted when its GPU instance was destroyed';
    throw new Error(`This texture was ${how}`);
  }

  get texture(): WebGLTexture | null {
    return this.released ? null : this.device.connection.native.texture(this.id);
  }

  read(): Values {
    return shapeResult(this.download(false) as Storage, this.layout);
  }

  /** The padded buffer. On the CPU it lands in `spare`, if that fits. */
  readOver(spare: Storage | undefined): Storage {
    return this.download(false, [new Spare(spare)]) as Storage;
  }

  async readAsync(): Promise<Values> {
    return shapeResult(await this.download(true), this.layout);
  }

  pixels(bottomFirst = false): Uint8ClampedArray<ArrayBuffer> {
    const { format, shape } = this.layout;
    if (format !== 'unorm8' || shape.length !== 3)
      throw new Error("Only a graphical kernel's result has pixels");
    const [height, width] = shape;
    const bytes = new Uint8ClampedArray(
      (this.download(false) as Storage).buffer as ArrayBuffer,
      0,
      width * height * 4,
    );
    if (this.device.isOpaque) for (let alpha = 3; alpha < bytes.length; alpha += 4) bytes[alpha] = 255;
    if (bottomFirst) return bytes;
    const flipped = new Uint8ClampedArray(bytes.length);
    copyFlipped(bytes, flipped, width, height);
    return flipped;
  }

  /** Its contents, on their way to another device. */
  toHostArray(): HostArray {
    const { shape, strides } = this.layout;
    const pitch = strides[strides.length - 2] ?? shape[0];
    return new HostArray(this.element, shape, this.download(false) as Storage, pitch);
  }

  clone(): EngineBuffer {
    const { id, device } = this;
    const shared = enter(() => device.connection.native.share(id));
    return new EngineBuffer(device, shared, this.layout, this.element);
  }

  clear(): void {
    const { id, handle } = this;
    this.handle = this.hold(enter(() => this.device.connection.native.zerosLike(id)));
    handle.close();
  }

  release(): void {
    this.handle.close();
  }

  private hold(id: number): Handle {
    return new Handle(this, this.device.connection, 'release', id);
  }

  private download(asPromise: boolean, values: unknown[] = []): Storage | Promise<Storage> {
    const { id } = this;
    const value = enter(() => this.device.connection.native.download(id, Number(asPromise)), values);
    return values[value] as Storage | Promise<Storage>;
  }
}
