// The life of a native device, and of the kernels and buffers that it holds for JavaScript objects.

import type { NativeDevice } from 'lockstep-native';
import { enter } from './native';

/** The native device, for as long as it lives. It holds no JavaScript object of ours, so those can be collected. */
export class Connection {
  private device: NativeDevice | null = enter((module) => new module.Device());

  readonly address = this.native.address();

  get isOpen(): boolean {
    return this.device !== null;
  }

  get native(): NativeDevice {
    if (!this.device)
      throw new Error('This GPU instance was destroyed, and its kernels and textures with it');
    return this.device;
  }

  close(): void {
    const { device } = this;
    if (!device) return;
    enter(() => {
      this.device = null;
      device.delete();
    });
  }
}

/** A kernel or a buffer, by the number that its device knows it by. */
export class Handle {
  private isFreed = false;

  /** It is freed when `owner` is collected, if not before. */
  constructor(
    owner: object,
    private readonly connection: Connection,
    private readonly kind: 'destroyKernel' | 'release',
    readonly id: number,
  ) {
    abandoned.register(owner, this, this);
  }

  get isLive(): boolean {
    return !this.isFreed && this.connection.isOpen;
  }

  close(): void {
    if (this.isLive) enter(() => this.connection.native[this.kind](this.id));
    this.isFreed = true;
    abandoned.unregister(this);
  }
}

/** Closes what a user dropped without destroying it. */
export const abandoned = new FinalizationRegistry<Connection | Handle>((held) => held.close());
