import { glFeatures, type KernelFeatures } from './features';
import { formatterOf, kindOfKernel, namedClass, rawTexels } from '../values/texture-kinds';
import { openDevice } from './devices';
import type { GlContext } from '../data/canvas';
import { Texture } from '../values/texture';
import type { KernelOutput, KernelVariable } from './types';
import type { BackendName, Mode } from '../values/types';
import { backendFor, createHeadlessContext } from './contexts';
import { Kernel } from './kernel';
import { run, runResident } from './ways';

const probed = new Map<unknown, KernelFeatures>();

/** Runs as fragment shaders. */
export abstract class GLKernel extends Kernel {
  static readonly mode: Mode = 'gpu';
  static readonly deviceBackend: 'webgl' | 'webgl2' = 'webgl';

  /** What this kind of context can do here. Throws, and says why, if there is none to be had. */
  static get features(): KernelFeatures {
    let features = probed.get(this);
    if (!features) {
      const device = openDevice(this);
      probed.set(this, (features = glFeatures(device)));
      device.destroy();
    }
    return features;
  }

  static get isSupported(): boolean {
    try {
      return !!this.features;
    } catch {
      return false;
    }
  }

  /** The class of this kernel's textures, once it has run. */
  get TextureConstructor(): typeof Texture | null {
    return this.built ? namedClass(Texture, kindOfKernel(this)) : null;
  }

  /** The function of `utils` that nests flat values as this kernel's are nested, once it has run. */
  get formatValues(): ReturnType<typeof formatterOf> | null {
    return this.built ? formatterOf(kindOfKernel(this)) : null;
  }

  /** Runs the kernel and leaves its result on the GPU, for `renderOutput` or `renderRawOutput`. */
  override run(...args: KernelVariable[]): KernelOutput {
    if (this.settings.graphical) return this.draw(args);
    this.conclude(args, this.keep(this.send(args, runResident)));
  }

  /** The result of `run`, as a call would have returned it. */
  renderOutput(): KernelOutput {
    const { pipeline, immutable } = this.settings;
    const texture = this.#kept();
    if (!pipeline) return texture.toArray();
    return immutable ? texture.clone() : texture;
  }

  /** The result of `run`, flat: four floats a cell, or under 'unsigned' the bytes of each float. */
  renderRawOutput(): Float32Array | Uint8Array {
    const texture = this.#kept();
    const pixels = this.settings.graphical && this.readPixels(true);
    return pixels ? new Uint8Array(pixels.buffer) : rawTexels(texture.toArray(), kindOfKernel(this));
  }

  /** @internal */
  protected compute(args: unknown[]): unknown {
    const { graphical, pipeline, immutable } = this.settings;
    if (graphical) return this.draw(args);
    if (!pipeline) return this.conclude(args, this.send(args, run));
    const outputs = this.send(args, runResident);
    return this.conclude(args, immutable ? outputs.map((output) => this.wrap(output)) : this.keep(outputs));
  }

  /** @internal */
  protected override computeAsync(args: unknown[]): unknown {
    const { pipeline, graphical } = this.settings;
    return pipeline || graphical ? this.compute(args) : this.computeLater(args);
  }

  #kept(): Texture {
    if (!this.texture) throw new Error('There is no output to render: call kernel.run(...args) first');
    return this.texture;
  }
}

export class WebGLKernel extends GLKernel {
  static isContextMatch(context: unknown): boolean {
    return backendFor(context) === 'webgl';
  }
}

export class WebGL2Kernel extends WebGLKernel {
  static override readonly deviceBackend: 'webgl' | 'webgl2' = 'webgl2';

  static override isContextMatch(context: unknown): boolean {
    return backendFor(context) === 'webgl2';
  }
}

/** WebGL1 in Node, through the optional package `gl`. */
export class HeadlessGLKernel extends WebGLKernel {
  static override isContextMatch(context: unknown): boolean {
    return backendFor(context) === 'headlessgl';
  }

  /** @internal */
  static createContext(): GlContext {
    return createHeadlessContext();
  }

  override get backend(): BackendName {
    return super.backend === 'cpu' ? 'cpu' : 'headlessgl';
  }
}
