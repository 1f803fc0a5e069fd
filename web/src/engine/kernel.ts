import type { NativeModule } from 'lockstep-native';
import { EngineBuffer } from './buffer';
import { classify, type Operand, writeOperand } from './classify';
import { type Connection, Handle } from './connection';
import type { EngineDevice } from './device';
import type { Storage } from './formats';
import { findNonzero, host, type Namer } from './host';
import { HostArray, Unusable } from './host-array';
import { enter } from './native';
import { BufferView } from './operand';
import { isListOf, openRecords, readLayout, readValue, writeHeader } from './records';
import { type Recording, Replay, type ScalarSlot } from './replay';
import { ReusedResult, shapeResult } from './results';
import type {
  CompiledKernel,
  Explanation,
  KernelDescription,
  KernelOptions,
  Layout,
  Precision,
  Program,
  Size,
  Values,
} from './types';

/** `Device::Delivery` in native/bindings/device.h. */
const Delivery = { Arrays: 0, Promises: 1, Buffers: 2, Nothing: 3 } as const;

/** Runs in the module once a call's records are written. `values` gains whatever it reads back. */
type Action<T> = (module: NativeModule, device: Connection, kernel: number, values: unknown[]) => T;

export class EngineKernel implements CompiledKernel, Namer {
  readonly parameterNames: readonly string[];

  private readonly handle: Handle;
  private readonly outputCount: number;
  private readonly vectors: readonly (number | string)[];
  private readonly precision: Precision | undefined;
  private constantNames: string[] = [];
  /** As given, until one proves to be a host array, which is uploaded once and so is looked at once. */
  private constants: unknown[] = [];
  private argumentCount = 0;
  private overwritten: ReusedResult[] = [];
  private replay: Replay | undefined;
  private misses = 0;

  constructor(
    private readonly device: EngineDevice,
    program: Program,
    { constants = {}, vectors = [], ...settings }: KernelOptions,
  ) {
    const { connection } = device;
    const id = enter(() => connection.native.createKernel(JSON.stringify({ program, settings })));
    this.handle = new Handle(this, connection, 'destroyKernel', id);
    this.parameterNames = connection.native.parameterNames(id);
    this.outputCount = 1 + (program.mapped?.length ?? 0);
    this.vectors = vectors;
    this.precision = settings.precision;
    this.setConstants(constants);
    this.seedRandom(null);
  }

  run(args: ArrayLike<unknown>, size: Size): Values[] {
    if (this.device.backend !== 'cpu') return this.call(args, size, runToArrays);
    const repeated = this.repeat(args, size);
    if (repeated) return repeated;
    // Recording has a cost, so a kernel whose calls keep differing tries ever more rarely.
    const misses = ++this.misses;
    const isDue = misses > 1 && (misses & (misses - 1)) === 0;
    return this.call(args, size, isDue ? this.recorder(args.length, size) : runToArrays);
  }

  runOverwriting(args: ArrayLike<unknown>, size: Size): Values[] {
    const buffers = this.runResident(args, size);
    try {
      return buffers.map((buffer, i) => {
        const result = (this.overwritten[i] ??= new ReusedResult());
        return result.shaped(buffer.readOver(result.array), buffer.layout);
      });
    } finally {
      for (const buffer of buffers) buffer.release();
    }
  }

  async runAsync(args: ArrayLike<unknown>, size: Size): Promise<Values[]> {
    const { arrays, layouts, count } = this.call(args, size, runToPromises);
    const settled = await Promise.all(arrays);
    if (settled.length > count && hasFault(settled[count], layouts[count])) {
      this.run(args, size); // waits for the fault's details, and throws them
      throw new Error('The kernel faulted. Call it synchronously to learn where');
    }
    return settled.slice(0, count).map((array, i) => shapeResult(array, layouts[i]));
  }

  runResident(args: ArrayLike<unknown>, size: Size): EngineBuffer[] {
    return this.call(args, size, (module, device, kernel) => {
      const buffers: EngineBuffer[] = [];
      const count = runFor(Delivery.Buffers, module, device, kernel);
      for (let i = 0; i < count; i++) buffers.push(EngineBuffer.fromRecord(this.device, i));
      return buffers;
    });
  }

  build(args: ArrayLike<unknown>, size: Size): void {
    this.call(args, size, (module, device, kernel) => runFor(Delivery.Nothing, module, device, kernel));
  }

  explain(args: ArrayLike<unknown>, size: Size): Explanation {
    const report = this.call(args, size, (_, device, kernel) => device.native.explain(kernel));
    return { backend: this.device.backend, ...report } as Explanation;
  }

  describe(args: ArrayLike<unknown>, size: Size): KernelDescription {
    const report = this.call(args, size, (_, device, kernel) => device.native.describe(kernel));
    return { backend: this.device.backend, ...report } as KernelDescription;
  }

  setConstants(constants: Record<string, unknown>): void {
    const names = Object.keys(constants);
    const values = names.map((name) => constants[name]);
    enter(() => this.device.connection.native.setConstants(this.id, names));
    this.replay = undefined;
    this.constantNames = names;
    this.constants = values;
  }

  seedRandom(seed: number | null): void {
    // Not Math.random: a program that seeds that must draw the same numbers however many kernels it makes.
    this.device.connection.native.seedRandom(this.id, seed ?? crypto.getRandomValues(new Uint32Array(1))[0]);
  }

  destroy(): void {
    this.handle.close();
    this.constants = [];
    this.overwritten = [];
  }

  nameOf(input: number): string {
    const constant = input - this.argumentCount;
    return constant < 0
      ? `Argument '${this.parameterNames[input]}'`
      : `Constant '${this.constantNames[constant]}'`;
  }

  private get id(): number {
    if (this.handle.isLive) return this.handle.id;
    throw new Error(
      `This kernel was destroyed${this.device.connection.isOpen ? '' : ', with its GPU instance'}`,
    );
  }

  private repeat(args: ArrayLike<unknown>, size: Size): Values[] | undefined {
    const { replay } = this;
    if (!replay || !this.handle.isLive || !Array.isArray(size)) return undefined;
    const operands: Operand[] = [];
    for (let i = 0; i < args.length; i++) operands.push(classify(args[i]));
    if (!replay.fits(operands, size)) return undefined;
    this.misses = 0;
    enter(() => replay.run(operands), operands, this);
    return replay.layouts.map((layout, i) =>
      shapeResult(operands[args.length + i] as unknown as Storage, layout),
    );
  }

  /** Runs to arrays, and keeps a replay if the call has one. */
  private recorder(argumentCount: number, size: Size): Action<Values[]> {
    return (module, device, kernel, values) => {
      const operands = values.slice() as Operand[];
      const recording: Recording = (host.recording = { steps: [], words: [], uploads: [] });
      const results = runToArrays(module, device, kernel, values);
      const layouts = results.map((_, i) => readLayout(i));
      const slots = device.native.slotsForRepeating(kernel) as ScalarSlot[] | null;
      const isSelfContained =
        operands.every((operand) => typeof operand !== 'object' || operand instanceof HostArray) &&
        this.constants.every((constant) => typeof constant !== 'object' || constant instanceof HostArray) &&
        recording.uploads.every((value) => value < argumentCount);
      if (slots && isSelfContained && recording.keep) {
        this.replay = new Replay(
          recording,
          recording.keep(),
          operands.slice(0, argumentCount),
          slots,
          [...size],
          layouts,
        );
      }
      return results;
    };
  }

  private call<T>(args: ArrayLike<unknown>, size: Size, action: Action<T>): T {
    if (!Array.isArray(size))
      throw new Error('The kernel has no output size: give it as [x], [x, y] or [x, y, z]');
    this.replay = undefined; // this call may evict the form that it runs
    const operands: Operand[] = [];
    const copies: EngineBuffer[] = [];
    try {
      for (let i = 0; i < args.length; i++) operands.push(this.localise(classify(args[i]), copies));
      const { constants } = this;
      for (let i = 0; i < constants.length; i++) {
        const constant = constants[i];
        const operand = constant instanceof HostArray ? constant : classify(constant);
        if (operand instanceof HostArray) constants[i] = operand;
        operands.push(this.localise(operand, copies));
      }
      return enter(
        (module) => {
          const { id } = this;
          openRecords(module, 1 + Math.max(operands.length, this.outputCount));
          this.writeCall(operands, args.length, size);
          return action(module, this.device.connection, id, operands);
        },
        operands,
        this,
      );
    } finally {
      while (copies.length > 0) copies.pop()?.release();
    }
  }

  /** A buffer of another device is copied to this one, for the length of the call. */
  private localise(operand: Operand, copies: EngineBuffer[]): Operand {
    if (typeof operand !== 'object' || operand instanceof HostArray) return operand;
    if (operand instanceof BufferView && operand.buffer.device !== this.device) {
      return new Unusable('a device array of another GPU instance');
    }
    if (!(operand instanceof EngineBuffer) || operand.device === this.device) return operand;
    const copy = this.device.upload(operand, this.precision);
    copies.push(copy);
    return copy;
  }

  private writeCall(operands: Operand[], argumentCount: number, size: Size): void {
    this.argumentCount = argumentCount;
    writeHeader(argumentCount, size);
    const { vectors, constantNames } = this;
    for (let i = 0; i < operands.length; i++) {
      const isVector =
        vectors.length > 0 && vectors.includes(i < argumentCount ? i : constantNames[i - argumentCount]);
      writeOperand(i + 1, operands[i], isVector);
    }
  }
}

/** Gives the number of outputs, whose records can then be read. */
function runFor(delivery: number, module: NativeModule, device: Connection, kernel: number): number {
  const count = module._lockstep_run(device.address, kernel, delivery);
  openRecords(module, count + 1);
  return count;
}

function runToArrays(module: NativeModule, device: Connection, kernel: number, values: unknown[]): Values[] {
  const results: Values[] = [];
  const count = runFor(Delivery.Arrays, module, device, kernel);
  for (let i = 0; i < count; i++) {
    const array = values[readValue(i)] as Storage;
    results.push(isListOf(i, array.length) ? (array as Values) : shapeResult(array, readLayout(i)));
  }
  return results;
}

/** After the `count` outputs comes the status, if the kernel may fault. */
function runToPromises(module: NativeModule, device: Connection, kernel: number, values: unknown[]) {
  const count = runFor(Delivery.Promises, module, device, kernel);
  const records = Array.from({ length: readValue(count) < 0 ? count : count + 1 }, (_, i) => i);
  const arrays = records.map((i) => Promise.resolve(values[readValue(i)] as Storage | Promise<Storage>));
  return { arrays, layouts: records.map(readLayout), count };
}

function hasFault(status: Storage, { shape, strides }: Layout): boolean {
  const rowLength = shape[shape.length - 1];
  return findNonzero(status, rowLength, strides[strides.length - 2] ?? rowLength, shape[0] * strides[0]) >= 0;
}
