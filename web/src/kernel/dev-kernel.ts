// Mode 'dev': the JavaScript engine runs the function itself, so breakpoints and console.log work in it.

import { DeviceArray } from '../arrays/device-array';
import { type Context2D, paint } from '../data/canvas';
import { isImage } from '../data/images';
import type { Values } from '../data/results';
import { EngineKernel, type Fold, toOperand } from '../engine';
import { isList, isObject } from '../values/checks';
import { flipPixels, nest, sizesOf } from '../values/rows';
import { snapshotOf } from '../values/snapshot';
import { Texture } from '../values/texture';
import type { AnyFunction, BackendName, KernelThis, Mode } from '../values/types';
import { CELLS } from '../data/elements';
import { cellTypeIn, type Settings } from './settings';
import { CPUKernel } from './cpu-kernel';
import { guarded, unguarded } from './dev-bounds';
import { OwnCells } from './dev-cells';
import { type Cell, lending, link, textsOf } from './dev-scope';
import type { KernelClass } from './kernel';

/** Only for messages. The engine's parser would refuse much of what this mode runs. */
const PARAMETERS = /^[^(=]*\(([\p{ID_Continue}$,\s]*)\)/u;

/** Cells in the order of the grid, as a result. A cell that was given no value is 0. */
function shape(cells: Cell[], size: number[], settings: Settings, isFlat: boolean): Values {
  const vector = cells.find(isList) as ArrayLike<number> | undefined;
  const components = (cell: Cell) => Array.from(vector ?? [], (_, i) => (isList(cell) ? cell[i] : 0));
  const numbers = vector ? cells.flatMap(components) : cells.map((cell) => Number(cell ?? 0));
  const flat = new CELLS[cellTypeIn(settings)](numbers);
  const lost =
    settings.checkPrecision &&
    flat instanceof Float32Array &&
    numbers.find((n, i) => Number.isSafeInteger(n) && n !== flat[i]);
  if (lost)
    throw new RangeError(
      `The result ${lost} loses digits as a float32\nhint: set cellType 'int' or 'double'`,
    );
  return isFlat ? flat : nest(flat, vector ? [vector.length, ...size] : size);
}

export class DevKernel extends CPUKernel {
  static override readonly mode: Mode = 'dev';

  readonly #original: AnyFunction | undefined;
  /** Bottom row first. */
  #picture: { pixels: Uint8ClampedArray; width: number; height: number } | undefined;
  /** Holds the seeds of `Math.random`, as the kernel's own compiled code would. */
  #dice: { kernel: EngineKernel; restart: number } | undefined;
  #hasWarned = false;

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
    return this.#runCells(args).outputs.map((cells) => shape(cells, this.size, this.settings, this.isFlat));
  }

  /** The engine reduces the cells, as a kernel that only copies them. */
  override total(args: unknown[], fold: Fold): number[] {
    const [values, { size }] = [
      shape(this.#runCells(args).outputs[0], this.size, this.settings, false),
      this,
    ];
    const axes = ['z', 'y', 'x'].slice(-size.length).map((axis) => `[this.thread.${axis}]`);
    const isVector = sizesOf(values).length > size.length;
    const source = `function (cells) { return ${isVector ? '[...' : ''}cells${axes.join('')}${isVector ? ']' : ''}; }`;
    const cellType = cellTypeIn(this.settings);
    const copier = new EngineKernel(
      this.device,
      { source },
      { fold, cellType, precision: cellType === 'double' ? cellType : 'single' },
    );
    try {
      return copier.runTotal(
        { args: [values], constants: { names: [], operands: [] }, size },
        false,
        0,
      ) as number[];
    } finally {
      copier.destroy();
    }
  }

  protected override draw(args: unknown[]): undefined {
    const [width, height] = this.size;
    const { colors } = this.#runCells(args);
    const pixels = new Uint8ClampedArray(4 * width * height);
    colors.forEach((color, cell) => pixels.set(color, 4 * cell));
    this.#picture = { pixels, width, height };

    const context = this.device.context as Context2D | null;
    if (context) paint(context, flipPixels(pixels, width, height), width, height);
  }

  protected override readPixels(bottomFirst: boolean): Uint8ClampedArray | undefined {
    if (!this.#picture) return undefined;
    const { pixels, width, height } = this.#picture;
    return bottomFirst ? pixels.slice() : flipPixels(pixels, width, height);
  }

  /** Textures, inputs and images become arrays. */
  #plain(value: unknown): unknown {
    if (value instanceof Texture) return value[toOperand]().download().toArray();
    if (value instanceof DeviceArray) return value.toArrayNow();
    const readable = isImage(Array.isArray(value) ? value[0] : value)
      ? snapshotOf(value, this.device)
      : value;
    const isWrapper = isObject(readable) && !isList(readable) && typeof readable.toArray === 'function';
    return isWrapper ? (readable.toArray as () => unknown)() : readable;
  }

  /** Only the compiler knows which loops `loopMaxIterations` ends. */
  #cappedTexts(args: unknown[]): string[] | null {
    if (!this.settings.loopMaxIterations) return null;
    try {
      return this.inspect(args, (kernel, call) => kernel.capLoops(call));
    } catch (error) {
      const reason = (error as Error).message;
      if (!this.#hasWarned)
        console.warn(
          `Mode 'dev' cannot apply loopMaxIterations to a kernel that does not compile: ${reason}`,
        );
      this.#hasWarned = true;
      return null;
    }
  }

  #nextRandom(): ReturnType<EngineKernel['nextRandom']> | null {
    const { randomSeed } = this.settings;
    if (randomSeed === null) return null;
    if (this.#dice?.restart !== this.randomRestarts) {
      this.#dice?.kernel.destroy();
      this.#dice = {
        kernel: new EngineKernel(this.device, { source: '() => 0' }),
        restart: this.randomRestarts,
      };
      this.#dice.kernel.seedRandom(randomSeed);
    }
    return this.#dice.kernel.nextRandom();
  }

  #runCells(given: unknown[]): { outputs: Cell[][]; colors: number[][] } {
    const { settings, size } = this;
    const [x, y = 1, z = 1] = size;
    if (size.length > 3 || ![x, y, z].every((n) => Number.isInteger(n) && n > 0)) {
      throw new Error(`output must be 1 to 3 whole numbers above 0, but it is [${size.join(', ')}]`);
    }
    const threadText = () =>
      Object.entries(self.thread)
        .slice(0, size.length)
        .map((axis) => axis.join(' = '))
        .join(', ');
    const seenAs = (name: string, value: unknown) =>
      settings.checkBounds ? guarded(this.#plain(value), name, threadText) : this.#plain(value);
    const names = settings.checkBounds ? (PARAMETERS.exec(this.source)?.[1].split(',') ?? []) : [];
    const args = given.map((value, i) => seenAs(names[i]?.trim() ?? `arguments[${i}]`, value));
    const outputs = [null, ...(settings.subKernels ?? [])].map(() =>
      new Array<Cell>(x * y * z).fill(undefined),
    );
    const colors: number[][] = [];
    let [cell, drawn] = [0, 0];
    const store = new CELLS[cellTypeIn(settings)](1);
    const own = new OwnCells(
      outputs[0],
      size,
      settings.checkBounds ? threadText : null,
      (value) => store.fill(value)[0],
    );
    const self: KernelThis = {
      cells: own.view,
      thread: { x: 0, y: 0, z: 0 },
      output: { x, y, z },
      constants: {},
      color: (r, g = 0, b = 0, a = 1) => void (colors[cell] = [r, g, b, a].map((channel) => 255 * channel)),
    };

    const capped = this.#cappedTexts(given);
    const note = (output: number, value: Cell) => (outputs[output][cell] = value);
    const { kernel, globals } = link(
      capped ? undefined : this.#original,
      capped ?? textsOf(this.source, settings),
      settings,
      self,
      note,
    );
    const compute = () => {
      drawn = 0;
      return unguarded(kernel.apply(self, args)) as Cell;
    };
    const runAll = () => {
      for (cell = 0; cell < x * y * z; own.position = ++cell) {
        self.thread = { x: cell % x, y: Math.floor(cell / x) % y, z: Math.floor(cell / (x * y)) };
        let value = compute();
        if (cell === 0 && own.learnShape(value)) value = compute();
        if (settings.graphical && isList(value) && !colors[cell])
          self.color(...(Array.from(value) as [number]));
        outputs[0][cell] = isList(value) ? Array.from(value) : value;
      }
    };
    const draw = this.#nextRandom();
    this.withConstants(({ values }) => {
      self.constants = Object.fromEntries(
        Object.entries(values).map(([name, value]) => [name, seenAs(`this.constants.${name}`, value)]),
      );
      lending(Math, draw ? { random: () => draw(cell, drawn++) } : {}, () =>
        lending(globalThis, globals, runAll),
      );
    });
    return { outputs, colors };
  }
}
