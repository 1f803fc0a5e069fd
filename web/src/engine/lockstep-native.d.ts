// The module that Emscripten builds from native/. Its members are defined in native/bindings.
//
// Storages, kernels, graphs and pending submissions are known by number, and a `device` by its address. Values
// travel in records (records.ts). An `Outcome` and a `recording` are described in native/bindings/submit.h.

declare module 'lockstep-native' {
  export type Outcome = number;
  type Numbering = Record<string, number>;

  export interface Protocol {
    /** Where each field lies in a record. `end` is a record's length. */
    fields: Numbering;
    kinds: Numbering;
    objects: Numbering;
    elements: Numbering;
    formats: Numbering;
    cellTypes: Numbering;
    methods: Numbering;
    combines: Numbering;
  }

  export interface NativeModule {
    /** Gives the address of a device, which starts on the CPU. */
    newDevice(): number;
    deleteDevice(device: number): void;
    /** Moves a new device to a WebGL context. */
    openGl(device: number, context: object, version: 1 | 2, isBorrowed: boolean): void;
    /** The same to WebGPU. It takes over the host value `source`. Those with one `number` share a backend. */
    openWebGpu(device: number, number: number, source: number): void;
    /** Says that others can now reach our own context. */
    expose(device: number): void;
    features(device: number): unknown;
    /** From the JSON of `{ program, settings }`. */
    createKernel(device: number, definition: string): number;
    /** On WebGPU, `context` is the host value of the canvas's. */
    present(device: number, storage: number, context: number): Outcome;
    texture(device: number, storage: number): WebGLTexture | null;
    /** WebGPU: sends what the host has written, and gives the host value of the storage's block. */
    block(device: number, storage: number): number;

    protocol(): Protocol;
    /** What the array that is being read is to the user: "Argument 'weights'". */
    subject(): string;

    /** Makes room for `count` records, and gives the index in `HEAPF64` of the first. */
    _lockstep_records(count: number): number;
    _lockstep_finish(pending: number): number;
    /** Of a submission whose results are all storages, which can be used before it is finished. */
    _lockstep_take_storages(pending: number): number;
    _lockstep_release(kind: number, object: number): void;

    // Kernels. The records are a call: its header, its arguments, and then its constants. What is awaited
    // and not kept may run on so many `threads` of the CPU.

    /** Gives a storage for each output if it `keeps`, and else cells, perhaps those from `firstSpare` down. */
    _lockstep_call(
      kernel: number,
      keeps: boolean,
      isAwaited: boolean,
      firstSpare: number,
      threads?: number,
    ): Outcome;
    /** The target and its lists of indices follow the constants. */
    _lockstep_call_into(
      device: number,
      recording: number,
      kernel: number,
      indexLists: number,
      combine: number,
      hasVectors: boolean,
      checksPrecision: boolean,
      isAwaited: boolean,
    ): Outcome;
    /** The result's view follows the constants. */
    _lockstep_call_map(device: number, recording: number, kernel: number, isAwaited: boolean): Outcome;
    /** Gives the numbers that native/arrays/totals.h lists. */
    _lockstep_call_total(device: number, kernel: number, isAwaited: boolean, threads: number): Outcome;
    _lockstep_prepare(kernel: number, isAwaited: boolean): Outcome;
    _lockstep_repays_trip(kernel: number, threads: number): number;
    explain(kernel: number): object;
    /** Leaves in the records the layout of each input, and then of each output. */
    describe(kernel: number): object;
    capLoops(kernel: number): string[] | null;
    setConstants(kernel: number, names: readonly string[]): void;
    _lockstep_seed_random(kernel: number, seed: number): void;
    nextSeed(kernel: number): [number, number];
    _lockstep_draw(firstSeed: number, secondSeed: number, cell: number, drawn: number): number;

    // Recording. The two that add a value give its number.

    _lockstep_new_graph(): number;
    _lockstep_add_input(graph: number): number;
    _lockstep_add_call(graph: number, kernel: number): number;
    _lockstep_add_download(graph: number, value: number): void;
    /** The records are its inputs. It is always awaited. */
    _lockstep_submit_graph(graph: number, threads: number): Outcome;

    // Storages. The first record is the array acted on, and the second any source.

    /** Takes over a host array, and gives its storage. */
    _lockstep_hold(): number;
    /** `device` is where an image goes on its way. */
    _lockstep_download(device: number, isAwaited: boolean): Outcome;
    _lockstep_zeros_like(device: number): Outcome;
    _lockstep_drain(device: number): Outcome;
    _lockstep_throw_unseen_failure(device: number): void;
    _lockstep_new_array(device: number, type: number): Outcome;
    _lockstep_copy_array(device: number, recording: number, type: number, checksPrecision: boolean): Outcome;
    _lockstep_write_array(
      device: number,
      recording: number,
      fills: boolean,
      checksPrecision: boolean,
    ): Outcome;
    _lockstep_read_array(destination: number, isAwaited: boolean): Outcome;
    /** Gives numbers. */
    _lockstep_reduce(device: number, method: number, isAwaited: boolean): Outcome;
    /** Gives device arrays. The records are its `operands`. */
    _lockstep_derive(
      device: number,
      recording: number,
      method: number,
      operands: number,
      hasNumber: boolean,
      number: number,
      checksPrecision: boolean,
      isAwaited: boolean,
    ): Outcome;
    _lockstep_has_mirror(storage: number): number;
    _lockstep_get(storage: number, position: number): number;
    _lockstep_set(storage: number, position: number, value: number, checksDigits: boolean): void;

    // Sources and views. What is made of a view replaces it, in the first record.

    parameterNames(source: string): string[];
    glslFunctions(): string;
    saveKernel(json: string): string;
    openKernel(json: string): string;
    parseType(text: string): object;
    denseView(shape: readonly number[], order: number): void;
    sliceView(cuts: unknown[]): void;
    transposeView(axes: number[]): void;
    /** Gives whether it needs no copy. */
    reshapeView(shape: number[]): boolean;
    /** Of the first `count` records. Their common shape follows them. */
    broadcastViews(count: number): void;
    refuseIndex(axis: number, index: number): never;

    /** Emscripten's own tables. There is a current context during a call on a WebGL device. */
    GL: { currentContext: { GLctx: WebGLRenderingContext } };
    HEAPF64: Float64Array;
    stackSave(): number;
    stackRestore(pointer: number): void;
  }

  /** `host` is what the module's JavaScript libraries call. */
  export default function load(options: { host: object }): NativeModule;
}
