// Which devices an instance has open, and when they are closed.

import type { Backend } from '../data/canvas';
import { AwaitedCalls, createDevice, type Device, type DeviceOptions } from '../engine';

/** A caller's canvas and context. Either may be missing. */
export type Surface = Pick<DeviceOptions, 'canvas' | 'context'>;

/** What a kernel class needs a device to be. */
export interface DeviceKind {
  readonly deviceBackend: Backend;
  /** Where there is no canvas to ask for one. */
  createContext?(): DeviceOptions['context'];
}

/** Teardowns that `destroy()` has put off and that can be hurried, oldest first. */
const pendingTeardowns = new Set<() => void>();

/** The latest are left to their own time, since a program may draw, destroy, and pass the canvas on. */
const TEARDOWNS_LEFT_PENDING = 2;

export function openDevice(
  kind: DeviceKind,
  { canvas, context }: Surface = {},
  calls?: AwaitedCalls,
): Device {
  const backend = kind.deviceBackend;
  // Past about 16 contexts a browser takes away the oldest, which may well be in use.
  if (backend === 'webgl' || backend === 'webgl2')
    [...pendingTeardowns].slice(0, -TEARDOWNS_LEFT_PENDING).forEach((finish) => finish());

  if (context || !kind.createContext) return createDevice({ backend, canvas, context, calls });
  return createDevice({ backend, context: kind.createContext(), ownsContext: true, calls });
}

/** The devices of one instance: nearly always one, but a kernel may bring a canvas or a context of its own. */
export class Devices {
  /** The one whose canvas and context are the instance's. It stays known once it is closed. */
  first: Device | undefined;

  /** `close` waits for them. */
  readonly calls = new AwaitedCalls();

  readonly #open: Device[] = [];

  /** `namedMode` is the instance's, if that does not let it choose the CPU. */
  constructor(
    readonly owner?: object,
    readonly namedMode: string | null = null,
  ) {}

  /** Doubles live on the CPU. `usual` is where anything else would go. */
  forDoubles(usual: DeviceKind, surface: Surface): Device {
    if (usual.deviceBackend === 'cpu') return this.get(usual, surface);
    if (this.namedMode) {
      throw new Error(
        `Mode '${this.namedMode}' has no doubles\nhint: precision and type 'double' need mode 'cpu', 'auto' or none`,
      );
    }
    return this.get({ deviceBackend: 'cpu' }, {});
  }

  get(kind: DeviceKind, surface: Surface): Device {
    const { canvas, context } = surface;
    const fits = (device: Device) =>
      device.backend === kind.deviceBackend &&
      (!context || device.context === context) &&
      // A WebGL or 2D context settles its canvas, but one WebGPU device serves any.
      (!canvas || (context && !device.cannotWait) || device.canvas === canvas);

    let device = this.#open.find(fits);
    if (!device) this.#open.push((device = openDevice(kind, surface, this.calls)));
    device.owner = this.owner;
    this.first = this.#open.find(({ backend }) => backend !== 'cpu') ?? this.#open[0];
    return device;
  }

  /** Settles once all work so far is done. Rejects with the first failure that nobody awaited. */
  async finish(): Promise<void> {
    const ends = [this.calls.finish(), ...this.#open.map((device) => this.calls.track(() => device.drain()))];
    for (const end of await Promise.allSettled(ends)) if (end.status === 'rejected') throw end.reason;
  }

  /** In a later task, calls `beforeClosing` and then closes every device. */
  async close(beforeClosing: () => void): Promise<void> {
    let isDone = false;
    const teardown = () => {
      if (isDone) return;
      isDone = true;
      pendingTeardowns.delete(teardown);
      beforeClosing();
      for (const device of this.#open.splice(0)) device.destroy();
    };
    // Only WebGL can finish its calls at once.
    if (this.#open.every(({ backend }) => backend.startsWith('webgl'))) pendingTeardowns.add(teardown);
    await new Promise((resolve) => setTimeout(resolve));
    await this.calls.allSettled();
    teardown();
  }
}
