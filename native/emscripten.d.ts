// The scope in which Emscripten puts the JavaScript of this folder, so that `tsc` can check it. Emscripten copies
// the text of each entry given to `addToLibrary`, less the `$` of its name, and silently drops one whose parameters
// are destructured. It garbles an object's `async name() {}`, so those are written as arrows.

import type { host } from '../web/src/engine/host';
import type { WebGpuLink } from '../web/src/engine/webgpu-source';

declare global {
  /** WebGL1 lacks some of it, and the code asks `version` first. */
  type Gl = WebGL2RenderingContext;

  interface Read {
    buffer: WebGLBuffer;
    bytes: number;
    fence: WebGLSync | null;
    isLost(): boolean;
    hasEnded: boolean;
  }

  /** Emscripten's record of a context, with what gl/contexts.js adds. */
  interface GlRecord {
    GLctx: Gl;
    version: 1 | 2;
    losses: number;
    batch: number;
    batchHasWork: boolean;
    errorsAreShared: boolean;
    refusedBatches: Set<number>;
    undo: (() => void)[] | null;
    vertexArray: WebGLVertexArrayObject | null;
    pixelBuffers: WebGLBuffer[];
    reads: HandleAllocator<Read>;
    onLoss(): void;
  }

  type Job = ReturnType<typeof host.threads.start>;

  interface KernelModule {
    bytes: Uint8Array<ArrayBuffer>;
    module: WebAssembly.Module | null;
    run: ReturnType<typeof host.entryOf> | null;
  }

  type Link = WebGpuLink;

  interface Block {
    link: Link;
    descriptor: GPUBufferDescriptor;
    buffer?: GPUBuffer | undefined;
    /** Null until the device is open. */
    expose(): GPUBuffer | null;
  }

  /** A shader on one device. The last two are there once it is `done`. */
  interface Compiling {
    link: Link;
    done: Promise<GPUComputePipeline | GPURenderPipeline>;
    pipeline?: GPUComputePipeline | GPURenderPipeline;
    layout?: GPUBindGroupLayout;
  }

  interface Shader {
    code: string;
    draws: boolean;
    latest?: Compiling;
  }

  /** Dispatches in a row share one pass, which asking for the encoder ends. */
  interface Recorder {
    device: GPUDevice;
    bufferOf(block: Block): GPUBuffer;
    pass(): GPUComputePassEncoder;
    encoder(): GPUCommandEncoder;
    flush(): void;
  }

  interface Batch {
    link: Link;
    /** No batch before it is waiting, so it can write to the device at once. */
    isPrompt: boolean;
    /** What it cannot be sent without. None of them rejects. */
    waits: Promise<unknown>[];
    writes: ((device: GPUDevice) => void)[];
    commands: ((recorder: Recorder) => void)[];
    uniforms: Block;
    reads: { staging: Block; cells: ArrayBufferView }[];
    /** For when it has been sent. */
    cleanups: (() => void)[];
    /** Of its error scopes, and of its reads. Each gives any error, and never rejects. */
    errors: (Promise<unknown> | undefined)[];
    arrivals: Promise<unknown>[];
    failure?: string | undefined;
    isDone?: boolean;
    done: Promise<void>;
    resolve(): void;
  }

  class HandleAllocator<Item> {
    allocated: (Item | undefined)[];
    allocate(item: Item): number;
    get(handle: number): Item;
    free(handle: number): void;
  }

  function addToLibrary(entries: object): void;
  function UTF8ToString(address: number): string;

  const Module: { host: typeof host };
  const HEAPU8: Uint8Array<ArrayBuffer>;
  const HEAP32: Int32Array<ArrayBuffer>;
  const HEAPF64: Float64Array<ArrayBuffer>;
  const Emval: { toValue(handle: number): unknown; toHandle(value: unknown): number };
  const GLctx: Gl;
  const GL: Record<'textures' | 'framebuffers' | 'buffers' | 'programs' | 'shaders', (object | null)[]> & {
    contexts: GlRecord[];
    currentContext: GlRecord;
    registerContext(gl: Gl, attributes: object): number;
    makeContextCurrent(handle: number): void;
    deleteContext(handle: number): void;
  };
}
