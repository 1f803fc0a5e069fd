import { DeviceArray } from '../arrays/device-array';
import type { Call, Device, EngineKernel, Fold } from '../engine';
import { Texture } from '../values/texture';
import type { BackendName, Mode } from '../values/types';
import type { AutoDevices } from './auto-devices';
import type { ConstantsCopy } from './constants';
import { type KernelFeatures, PLAIN_FEATURES } from './features';
import { QueuingKernel } from './queuing-kernel';
import { isDouble } from './settings';

const isResident = (value: unknown) => value instanceof Texture || value instanceof DeviceArray;

/** Mode 'auto': each call runs where it will be done soonest. Every call gives a promise. */
export class AutoKernel extends QueuingKernel {
  static readonly mode: Mode = 'auto';
  /** Its instance's `AutoDevices` choose, whatever this says. */
  static readonly deviceBackend = 'webgpu';
  static readonly isSupported = true;
  static readonly features: KernelFeatures = PLAIN_FEATURES;

  static isContextMatch(): boolean {
    return true;
  }

  /** Of the call in hand, unless that runs at home. */
  #chosen: Device | undefined;
  #latest: Device | undefined;

  /** Where the last call ran. */
  override get backend(): BackendName {
    return this.#latest?.backend ?? 'cpu';
  }

  /** @internal */
  override get device(): Device {
    return this.#chosen ?? super.device;
  }

  /** @internal */
  override total(args: unknown[], fold: Fold, isAwaited: boolean): number[] | Promise<number[]> {
    return this.#route(args, () => super.total(args, fold, isAwaited), fold);
  }

  /** @internal */
  override withConstants<Result>(action: (constants: ConstantsCopy) => Result): Result {
    this.#latest = this.device;
    return super.withConstants(action);
  }

  /** @internal */
  protected get opening(): Promise<unknown> | null {
    return this.#devices.opening;
  }

  /** @internal */
  protected override compute(args: unknown[]): unknown {
    return this.#route(args, () => super.compute(args));
  }

  /** @internal */
  protected override inspect<Result>(
    args: unknown[],
    way: (kernel: EngineKernel, call: Call) => Result,
  ): Result {
    return this.#route(args, () => super.inspect(args, way));
  }

  /** @internal */
  protected override noteBuilt(args: unknown[]): void {
    this.#route(args, () => super.noteBuilt(args));
  }

  get #devices(): AutoDevices {
    return this.devices as AutoDevices;
  }

  /** Random numbers follow from a seed only on one device, and a native function is in one device's language. */
  #staysHome(args: unknown[]): boolean {
    const { pipeline, graphical, randomSeed, nativeFunctions, injectedNative, constants } = this.settings;
    return (
      isDouble(this.settings) ||
      pipeline ||
      graphical ||
      randomSeed !== null ||
      nativeFunctions.length > 0 ||
      !!injectedNative ||
      args.some(isResident) ||
      Object.values(constants ?? {}).some(isResident)
    );
  }

  #route<Result>(args: unknown[], run: () => Result, fold?: Fold): Result {
    if (this.#chosen || this.isDestroyed || this.#staysHome(args)) return run();
    const [card, { cpu }] = [this.#devices.best(this.settings), this.#devices];
    const repaysTrip = () =>
      super.inspect(args, (kernel, call) => kernel.repaysTrip(call, this.threads), fold);
    if (card.backend === 'cpu' || !this.#on(cpu, repaysTrip)) return this.#on(cpu, run);
    try {
      return this.#on(card, run);
    } catch (error) {
      // The CPU has compiled it, so what the card refuses at once may be beyond only the card's limits.
      const result = this.#on(cpu, run);
      [this.fallbackReason] = (error as Error).message.split('\n');
      return result;
    }
  }

  #on<Result>(device: Device, run: () => Result): Result {
    this.#chosen = device;
    try {
      return run();
    } finally {
      this.#chosen = undefined;
    }
  }
}
