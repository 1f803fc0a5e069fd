// While a pipeline's function runs, what would be done to a device array is recorded in its place.

import { AT_ONCE, type CellType, type Device, type Manner, type Operand } from '../engine';

/** What device arrays need of their instance, which is their device's `owner`. */
export interface ArrayOwner {
  /** @internal */
  readonly checkPrecision: boolean;
  /** @internal */
  mapTruth(test: unknown, array: object): unknown;
}

/** What is noted of a device array. */
export interface Recorded {
  readonly storage: object;
  write(source: object): unknown;
  copy(): object;
}

export interface Recorder {
  /** Whether the values of device arrays will differ from call to call. */
  readonly hasArraySteps: boolean;
  /** Notes a step that takes these, and gives its `recording`. */
  begin(device: Device, arrays: Recorded[], target?: Recorded): number;
  /** A step's result is filled by every call. Any other array gets its first values back before each. */
  adopt(array: Recorded, isResult: boolean): void;
  owns(array: Recorded): boolean;
  /** What stands in the graph for an array or a number, which may be a handle. */
  operandOf(value: unknown, device: Device): Operand;
  isHandle(value: unknown): boolean;
  /** Of the cells of a handle that stands for a device array or a kernel's result. */
  typeOf(value: unknown): CellType | undefined;
  /** The device array that a handle stands for, or else `value` itself. A host array's cells get `type`. */
  resolve(value: unknown, type?: CellType): unknown;
}

export let recorder: Recorder | undefined;

export function recordingWith<Result>(given: Recorder | undefined, body: () => Result): Result {
  const outer = recorder;
  recorder = given;
  try {
    return body();
  } finally {
    recorder = outer;
  }
}

export const resolved = (value: unknown, type?: CellType): unknown =>
  recorder ? recorder.resolve(value, type) : value;

export const ownerOf = (device: Device): ArrayOwner => device.owner as ArrayOwner;

/** For an operation on `arrays`, which writes to `target`. */
export const mannerOf = (device: Device, arrays: Recorded[], target?: Recorded): Manner => ({
  recording: recorder?.begin(device, arrays, target) ?? AT_ONCE,
  checksPrecision: ownerOf(device).checkPrecision,
});

export function refuseWhileRecording(what: string): void {
  if (recorder) throw new Error(`A pipeline cannot record ${what}: call it outside`);
}

/** What the function sees or sets by itself, it does only once. */
export function refuseUnrecordedAccess(): void {
  if (recorder?.hasArraySteps) {
    throw new Error(
      "A pipeline's function runs once, so it cannot read or set the cells of a device array that the pipeline computes\n" +
        'hint: keep a total on the device, as in array.reshape(-1).sum(0), and return that or pass it to a kernel',
    );
  }
}
