// Mode 'dev': the JavaScript engine runs the function itself, so breakpoints and console.log work in it.

import { isList, isObject } from '../checks';
import { type Context2D, isImage, type Values } from '../engine';
import { Input } from '../input';
import { flipPixels } from '../rows';
import type { AnyFunction, BackendName, KernelThis, Mode } from '../types';
import { CPUKernel } from './cpu-kernel';
import type { KernelClass } from './kernel';
import type { Settings } from './settings';

type Cell = number | boolean | ArrayLike<number> | undefined;

/** Evaluates `source` with the kernel's functions in scope. `note` hears what each mapped one returns. */
function link(
  source: string,
  settings: Settings,
  self: KernelThis,
  note: (output: number, cell: Cell) => void,
) {
  const callable = [...settings.functions, ...settings.nativeFunctions, ...(settings.subKernels ?? [])];
  const firstMapped = callable.length - (settings.subKernels?.length ?? 0);
  const evaluate = (text: string) => {
    const isMethod = /^\s*(?!function\b)[\p{ID_Continue}$]+\s*\(/u.test(text);
    const expression = isMethod ? `Object.values({ ${text} })[0]` : text;
    const make = new Function(
      'scope',
      `with (scope) { ${settings.injectedNative ?? ''}\nreturn (${expression}\n); }`,
    );
    return make.call(self, scope) as AnyFunction;
  };
  const scope = Object.create(null) as Record<string, AnyFunction>;
  callable.forEach(({ name = '', source: text }, i) => {
    const helper = evaluate(text);
    scope[name || helper.name] = (...args: unknown[]) => {
      const cell = helper.apply(self, args) as Cell;
      if (i >= firstMapped) note(1 + i - firstMapped, isList(cell) ? Array.from(cell) : cell);
      return cell;
    };
  });
  return evaluate(source);
}

/** Cells in the order of the grid, as a result. A cell that was given no value is 0. */
function shape(cells: Cell[], [width, ...outer]: number[]): Values {
  const vector = cells.find(isList) as ArrayLike<number> | undefined;
  const toRow = (row: Cell[]): Values =>
    vector
      ? row.map((cell) => (isList(cell) ? Float32Array.from(cell) : new Float32Array(vector.length)))
      : Float32Array.from(row, (cell) => Number(cell ?? 0));
  const split = <Item>(items: Item[], length: number) =>
    Array.from({ length: items.length / length }, (_, i) => items.slice(i * length, (i + 1) * length));
  return outer.reduce(split<Values>, split(cells, width).map(toRow))[0];
}

export class DevKernel extends CPUKernel {
  static override readonly mode: Mode = 'dev';

  readonly #original: AnyFunction | undefined;
  /** Bottom row first. */
  #picture: { pixels: Uint8ClampedArray; width: number; height: number } | undefined;

  constructor(...[source, settings]: ConstructorParameters<KernelClass>) {
    super(source, settings);
    this.#original = typeof source === 'function' ? source : undefined;
  }

  override get backend(): BackendName {
    return 'dev';
  }

  override build(): void {
    // There is nothing to compile.
  }

  protected override computeValues(args: unknown[]): Values[] {
    return this.#runCells(args).outputs.map((cells) => shape(cells, this.size));
  }

  protected override draw(args: unknown[]): undefined {
    const [width, height] = this.size;
    const { colors } = this.#runCells(args);
    const pixels = new Uint8ClampedArray(4 * width * height);
    colors.forEach((color, cell) => pixels.set(color, 4 * cell));
    this.#picture = { pixels, width, height };

    const context = this.device.context as Context2D | null;
    if (!context) return;
    Object.assign(context.canvas, { width, height });
    const image = context.createImageData(width, height);
    image.data.set(flipPixels(pixels, width, height));
    context.putImageData(image, 0, 0);
  }

  protected override readPixels(bottomFirst: boolean): Uint8ClampedArray | undefined {
    if (!this.#picture) return undefined;
    const { pixels, width, height } = this.#picture;
    return bottomFirst ? pixels.slice() : flipPixels(pixels, width, height);
  }

  /** Textures, inputs and images become arrays. */
  #plain(value: unknown): unknown {
    if (value instanceof Input) return value.toArray();
    if (Array.isArray(value)) return isImage(value[0]) ? value.map((image) => this.#plain(image)) : value;
    if (isObject(value) && typeof value.toArray === 'function') return (value.toArray as () => unknown)();
    if (!isImage(value)) return value;
    const buffer = this.device.upload(value);
    const pixels = buffer.read();
    buffer.release();
    return pixels;
  }

  #runCells(given: unknown[]): { outputs: Cell[][]; colors: number[][] } {
    const { settings, source } = this;
    const [x, y = 1, z = 1] = this.size;
    if (this.size.length > 3 || ![x, y, z].every((n) => Number.isInteger(n) && n > 0)) {
      throw new Error(`output must be 1 to 3 whole numbers above 0, but it is [${this.size.join(', ')}]`);
    }
    const args = given.map((value) => this.#plain(value));
    const constants = Object.entries(settings.constants ?? {}).map(([name, value]) => [
      name,
      this.#plain(value),
    ]);
    const outputs = [null, ...(settings.subKernels ?? [])].map(() =>
      new Array<Cell>(x * y * z).fill(undefined),
    );
    const colors: number[][] = [];
    let cell = 0;
    const self: KernelThis = {
      thread: { x: 0, y: 0, z: 0 },
      output: { x, y, z },
      constants: Object.fromEntries(constants) as object,
      color: (r, g = 0, b = 0, a = 1) => void (colors[cell] = [r, g, b, a].map((channel) => 255 * channel)),
    };
    const runAll = (kernel: AnyFunction) => {
      for (cell = 0; cell < x * y * z; cell++) {
        self.thread = { x: cell % x, y: Math.floor(cell / x) % y, z: Math.floor(cell / (x * y)) };
        const value = kernel.apply(self, args) as Cell;
        outputs[0][cell] = isList(value) ? Array.from(value) : value;
      }
      return { outputs, colors };
    };

    // The function itself keeps its breakpoints and its scope, but sees no helper that is not in that scope.
    if (this.#original && !settings.subKernels) {
      try {
        return runAll(this.#original);
      } catch (error) {
        if (!settings.functions.length && !settings.nativeFunctions.length && !settings.injectedNative)
          throw error;
      }
    }
    return runAll(link(source, settings, self, (output, value) => (outputs[output][cell] = value)));
  }
}
