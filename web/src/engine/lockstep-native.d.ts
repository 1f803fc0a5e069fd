// The module that Emscripten builds from native/. Its members are bound in native/bindings/module.cpp.

declare module 'lockstep-native' {
  /** Kernels and buffers are known by number. A call travels in the records, and so do its results. */
  export interface NativeDevice {
    /** Moves a new device from the CPU to a WebGL context. */
    openGl(context: object, version: 1 | 2, isBorrowed: boolean): void;
    /** Says that others can now reach our own context. */
    expose(): void;
    /** For `_lockstep_run`. */
    address(): number;
    features(): unknown;
    delete(): void;

    /** From the JSON of `{ program, settings }`. */
    createKernel(definition: string): number;
    destroyKernel(kernel: number): void;
    parameterNames(kernel: number): string[];
    setConstants(kernel: number, names: string[]): void;
    seedRandom(kernel: number, seed: number): void;
    slotsForRepeating(kernel: number): number[][] | null;
    explain(kernel: number): object;
    describe(kernel: number): object;

    /** Replaces the host array of the first record with a buffer. */
    upload(floatBytes: number): void;
    /** Gives a host value: the padded buffer, or perhaps a promise of it. */
    download(buffer: number, asPromise: number): number;
    /** Gives another reference to the same buffer. */
    share(buffer: number): number;
    zerosLike(buffer: number): number;
    release(buffer: number): void;
    present(buffer: number): void;
    texture(buffer: number): WebGLTexture | null;

    /** It lives as long as the device. */
    arrays(): NativeArrays;
  }

  /** A `type` is a `compile::CellType`. The first record is the view acted on, and then any buffer made. */
  export interface NativeArrays {
    allocate(type: number): void;
    /** The same, but with the values of the second record. */
    convert(type: number): void;
    isLost(buffer: number): boolean;
    /** From the first host value. */
    upload(buffer: number): void;
    place(type: number, values: number): void;
    scatter(buffer: number, values: number, positions: Int32Array): void;
    reduceAll(type: number, reduction: number): number[];
    /** After the record of each buffer made comes that of their view. */
    reduce(type: number, reduction: number, axis: number | undefined): void;
  }

  export interface NativeModule {
    Device: new () => NativeDevice;
    /** Makes room for `count` records, and gives the index in `HEAPF64` of the first. */
    records(count: number): number;
    /** Gives the number of outputs. With promises, one more record has the status, or a value of -1. */
    _lockstep_run(device: number, kernel: number, delivery: number): number;
    parameterNames(source: string): string[];
    saveKernel(json: string): string;
    openKernel(json: string): string;

    parseType(text: string): object;
    /** These three replace the view in the first record. */
    denseView(shape: readonly number[], order: number): void;
    sliceView(cuts: unknown[]): void;
    transposeView(axes: number[]): void;

    /** Emscripten's own tables. There is a current context during a call on a WebGL device. */
    GL: { currentContext: { GLctx: WebGLRenderingContext } };
    HEAPF64: Float64Array;
    stackSave(): number;
    stackRestore(pointer: number): void;
  }

  /** `host` is what the module's JavaScript libraries call. */
  export default function load(options: { host: object }): NativeModule;
}
