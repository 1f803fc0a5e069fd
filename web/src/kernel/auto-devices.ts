// The devices of an instance in mode 'auto'.

import { backendOf } from '../data/canvas';
import { type Device, isWebGpuAvailable, ownSource } from '../engine';
import { type DeviceKind, Devices, openDevice, type Surface } from './devices';

let hasWebGlCard: boolean | undefined;

/** WebGL1 has no 32-bit integers, so it could refuse a call that the CPU would run. */
function probeWebGl(): boolean {
  try {
    const device = openDevice({ deviceBackend: 'webgl2' });
    const { isSoftware } = device.features;
    device.destroy();
    return !isSoftware;
  } catch {
    return false;
  }
}

/** The best that is known by now. WebGPU says what it has only after a while. */
function bestKind(): DeviceKind {
  if (ownSource.hasCard) return { deviceBackend: 'webgpu' };
  hasWebGlCard ??= probeWebGl();
  return { deviceBackend: hasWebGlCard ? 'webgl2' : 'cpu' };
}

/** Whatever stays on a device is on one, the *home*: the best that was known when one was first needed. */
export class AutoDevices extends Devices {
  /** Null once WebGPU has answered. */
  opening: Promise<unknown> | null = isWebGpuAvailable().then(() => (this.opening = null));

  #home: Device | undefined;

  /** The home, for any kind. */
  override get(_kind: DeviceKind, surface: Surface): Device {
    const device = this.#open(surface, this.#home ? { deviceBackend: this.#home.backend } : bestKind());
    this.first = this.#home ??= device;
    return device;
  }

  override forDoubles(): Device {
    return this.cpu;
  }

  /** For a call that leaves nothing there. */
  best(surface: Surface): Device {
    return this.#open(surface, bestKind());
  }

  get cpu(): Device {
    return this.#open({}, { deviceBackend: 'cpu' });
  }

  #open(surface: Surface, kind: DeviceKind): Device {
    const device = super.get(surface.context ? { deviceBackend: backendOf(surface.context) } : kind, surface);
    device.awaits = true;
    this.first = this.#home;
    return device;
  }
}
