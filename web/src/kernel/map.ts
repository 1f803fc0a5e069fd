// `gpu.map`: a kernel that calls the user's function on one cell of each operand.

import type { DeviceArrayOptions } from '../arrays/create';
import { DeviceArray } from '../arrays/device-array';
import { mannerOf, recorder, resolved } from '../arrays/recording';
import { broadcastViews, parameterNames } from '../engine';
import { isList, isObject } from '../values/checks';
import { type HelperFunction, toHelpers, toSource } from './functions';
import type { Kernel } from './kernel';
import { cellTypeIn, isDouble, type KernelSettings } from './settings';

export type MapSettings = Pick<
  KernelSettings,
  'cellType' | 'precision' | 'checkPrecision' | 'constants' | 'functions' | 'randomSeed'
>;

/** What `map` needs of an instance. */
interface Maker {
  functions: HelperFunction[];
  deviceArrayFrom(data: never, options: DeviceArrayOptions): DeviceArray;
  /** @internal One that the instance does not list. */
  makeKernel(source: string, settings: KernelSettings): Kernel;
}

/** A function that is written in the call is a new object each time, so kernels are known by their text. */
const MOST_KERNELS_KEPT = 64;

/** No user's helper has this name. */
const MAPPED = 'map$';

const AXES = ['[this.thread.z]', '[this.thread.y]', '[this.thread.x]'];

/** Of four axes, the first two share the grid's depth. */
function cellOf(name: string, rank: number): string {
  if (rank < 4) return name + AXES.slice(-rank).join('');
  const inner = `${name}[0].length`;
  return `${name}[Math.floor(this.thread.z / ${inner})][this.thread.z % ${inner}]${AXES.slice(1).join('')}`;
}

const isSettings = (value: unknown): value is MapSettings =>
  isObject(value) && Object.getPrototypeOf(value) === Object.prototype;

export class Mapper {
  /** The latest to be used comes last. */
  readonly #kernels = new Map<string, Kernel>();

  constructor(readonly gpu: Maker) {}

  /** If it `tests`, a cell is 1 where the function's value is truthy, and else 0. */
  map(fn: unknown, given: unknown[], tests = false): DeviceArray {
    const source = toSource(fn, 'The function of map');
    const operands = [...given];
    const last = operands[operands.length - 1];
    const settings: MapSettings =
      !recorder?.isHandle(last) && isSettings(last) ? { ...(operands.pop() as MapSettings) } : {};
    if (typeof fn === 'function' && fn.length > operands.length)
      throw new Error(
        `not enough arguments for the function: '${parameterNames(source)[operands.length]}' is missing`,
      );
    const holdsDoubles = (operand: unknown) =>
      (recorder?.typeOf(operand) ?? (operand instanceof DeviceArray && operand.type)) === 'double';
    if (operands.some(holdsDoubles)) settings.precision ??= 'double';
    const type = isDouble(settings) ? 'double' : undefined;

    const temporaries: DeviceArray[] = [];
    try {
      const args = operands.map((value) => {
        const operand = resolved(value, type);
        if (!isList(operand)) return operand;
        temporaries.push(
          this.gpu.deviceArrayFrom(operand as never, { type, checkPrecision: settings.checkPrecision }),
        );
        return temporaries[temporaries.length - 1];
      });
      return this.#run(source, args, settings, tests);
    } finally {
      for (const array of temporaries) array.delete();
    }
  }

  destroy(): void {
    for (const kernel of this.#kernels.values()) kernel.destroy();
    this.#kernels.clear();
  }

  #run(source: string, operands: unknown[], settings: MapSettings, tests: boolean): DeviceArray {
    const arrays = operands.filter((operand) => operand instanceof DeviceArray);
    if (arrays.length === 0) throw new Error('map needs at least one array after its function');
    const views = broadcastViews(arrays.map(({ view }) => view));
    const shape = views[arrays.length];
    const args = operands.map((operand) =>
      operand instanceof DeviceArray
        ? new DeviceArray({ storage: operand.storage, view: views[arrays.indexOf(operand)] }, 'C')
        : operand,
    );
    const names = args.map((_, i) => `operand${i + 1}`);
    const cells = names.map((name, i) =>
      args[i] instanceof DeviceArray ? cellOf(name, shape.shape.length) : name,
    );
    const kernel = this.#kernelFor(
      `function (${names.join(', ')}) { return ${MAPPED}(${cells.join(', ')})${tests ? ' ? 1 : 0' : ''}; }`,
      source,
      settings,
    );
    const { recording } = mannerOf(kernel.device, []);
    return arrays[0].adopt(
      kernel.sendForArray(args, cellTypeIn(kernel.settings), (variant, call) =>
        variant.runMap(call, shape, recording),
      ),
    );
  }

  #kernelFor(caller: string, source: string, { constants, functions, ...settings }: MapSettings): Kernel {
    const helpers = [...this.gpu.functions, ...toHelpers(functions)];
    const key = JSON.stringify([caller, source, settings, helpers]);
    let kernel = this.#kernels.get(key);
    if (!kernel) {
      kernel = this.gpu.makeKernel(caller, {
        ...settings,
        functions: [...toHelpers(functions), { name: MAPPED, source }],
      });
    }
    this.#kernels.delete(key);
    this.#kernels.set(key, kernel);
    for (const [oldest, unused] of this.#kernels) {
      if (this.#kernels.size <= MOST_KERNELS_KEPT) break;
      this.#kernels.delete(oldest);
      unused.destroy();
    }
    if (constants || kernel.settings.constants) kernel.setConstants(constants ?? {});
    return kernel;
  }
}
