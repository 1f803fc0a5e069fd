// Where WebGPU devices come from: a caller, or the browser, or in Node the optional package `webgpu`.

import type { WebGpuContext } from '../data/canvas';
import { browsersWebGpu, requestDevice } from '../data/webgpu';
import { canLoadPackages, loadPackage } from './optional-package';

/** Dawn lasts for as long as this is referred to. */
let dawn: GPU | undefined;

/** Throws, and says why, if there is none. */
export function webGpuApi(): GPU {
  const api = browsersWebGpu() ?? dawn;
  if (api) return api;
  if (!canLoadPackages())
    throw new Error('this browser has no WebGPU, or the page is served neither by HTTPS nor from localhost');
  try {
    return (dawn = (loadPackage('webgpu') as { create(options: string[]): GPU }).create([]));
  } catch (cause) {
    throw new Error(`in Node it needs the package webgpu, which did not load: ${(cause as Error).message}`, {
      cause,
    });
  }
}

/** The parts that were added to the standard late, and that a browser may leave empty. */
interface AdapterInfo {
  vendor?: string;
  architecture?: string;
  description?: string;
  isFallbackAdapter?: boolean;
}

const SELDOM_MILLISECONDS = 100;

/** One device, from when it is asked for until it is lost. native/webgpu/batches.js keeps its queue here. */
export class WebGpuLink {
  device: GPUDevice | null = null;
  /** Why it will do no more work. */
  failure: string | undefined;
  renderer = 'WebGPU';
  isSoftware = false;
  /** It never rejects. */
  readonly opened: Promise<unknown>;

  /** How many batches are waiting to be sent, and the promises of the latest batch. */
  backlog = 0;
  lastSent: Promise<unknown> = Promise.resolve();
  lastDone: Promise<unknown> = Promise.resolve();

  #isPolledSeldom = false;
  #mappings = 0;
  #nudger: ReturnType<typeof setInterval> | undefined;

  constructor(device: GPUDevice | Promise<GPUDevice>) {
    const refuse = ({ message }: Error) => (this.failure = `WebGPU cannot run here: ${message}`);
    this.opened =
      device instanceof Promise
        ? device.then((opened) => this.#adopt(opened), refuse)
        : Promise.resolve(this.#adopt(device));
  }

  /** Firefox looks for finished work only ten times a second, and whenever anything is submitted. */
  async whenMapped(mapping: Promise<unknown>): Promise<void> {
    if (this.#mappings++ === 0 && this.#isPolledSeldom)
      this.#nudger = setInterval(() => this.device?.queue.submit([]), 1);
    try {
      await mapping;
    } finally {
      if (--this.#mappings === 0) clearInterval(this.#nudger);
    }
  }

  /** A lost device refuses everything, and may say that it is lost only afterwards. This gives it the time. */
  hearOfLoss(): Promise<unknown> {
    const patience = this.#isPolledSeldom ? 2.5 * SELDOM_MILLISECONDS : 0;
    return Promise.race([this.device?.lost, new Promise((resolve) => setTimeout(resolve, patience))]);
  }

  #adopt(device: GPUDevice): void {
    const { vendor, architecture, description, isFallbackAdapter } =
      (device as { adapterInfo?: AdapterInfo }).adapterInfo ?? {};
    this.device = device;
    this.renderer = [vendor, architecture, description].filter(Boolean).join(' ') || this.renderer;
    this.isSoftware = Boolean(isFallbackAdapter) || /swiftshader|llvmpipe/i.test(this.renderer);
    this.#isPolledSeldom = /Firefox/.test(globalThis.navigator?.userAgent);
    void device.lost.then(({ reason, message }) => {
      this.failure = `The WebGPU device was lost: ${message || reason}`;
    });
  }
}

let sourceCount = 0;

/** A caller's device; or else one of our own, which is asked for on first use, and again once it is lost. */
export class WebGpuSource {
  readonly number = sourceCount++;
  readonly context: WebGpuContext;
  readonly #given: GPUDevice | undefined;
  #link: WebGpuLink | undefined;

  constructor(given?: GPUDevice) {
    this.#given = given;
    const device = () => given ?? this.#link?.device ?? null;
    this.context = {
      get device() {
        return device();
      },
    };
  }

  /** Whether it has a device open, and that is a graphics card. */
  get hasCard(): boolean {
    return !!this.#link?.device && !this.#link.failure && !this.#link.isSoftware;
  }

  link(): WebGpuLink {
    if (this.#given) return (this.#link ??= new WebGpuLink(this.#given));
    if (!this.#link || this.#link.failure) this.#link = new WebGpuLink(requestDevice(webGpuApi()));
    return this.#link;
  }
}

/** Opening a device is slow, so all instances share one. */
export const ownSource = new WebGpuSource();

const givenSources = new WeakMap<GPUDevice, WebGpuSource>();

export function webGpuSourceOf(context: object | null | undefined): WebGpuSource {
  const device = (context && 'device' in context ? context.device : context) as GPUDevice | null | undefined;
  if (!context || device === ownSource.context.device) return ownSource;
  if (typeof device?.createComputePipelineAsync !== 'function')
    throw new Error(
      "The setting 'device' must be a GPUDevice, such as `await adapter.requestDevice()` gives",
    );
  let source = givenSources.get(device);
  if (!source) givenSources.set(device, (source = new WebGpuSource(device)));
  return source;
}

/** Whether a kernel in mode 'webgpu' would have a device to run on. */
export async function isWebGpuAvailable(): Promise<boolean> {
  try {
    const link = ownSource.link();
    await link.opened;
    return !link.failure;
  } catch {
    return false;
  }
}
