// Drives a kernel's compute shaders, as `compile::Routine` in native/compile/compile.h lays down.

import { paint } from '../../data/canvas';
import { type Cells, FORMATS } from '../../data/elements';
import { pixelsOf } from '../../data/images';
import type { Layout } from '../../data/layout';
import { shapeResult } from '../../data/results';
import { browsersWebGpu, requestDevice } from '../../data/webgpu';
import type { RoutineDescription } from '../../engine/types';
import { inVectors, kernelOf, pack, wordsOf } from './call';
import type { Exported, ExportedInput, Surroundings } from './exported';

/** As GPUBufferUsage, which Node lacks. */
const [STORAGE, UNIFORMS, STAGING] = [0x8c, 0x48, 0x09];
const MOST_WORKGROUPS = 65535;

/** A live kernel's result, or an exported one's. */
interface Resident {
  buffer?: GPUBuffer | null;
  output?: number[] | undefined;
  componentCount?: number;
  context?: { device?: unknown };
  toArray?(): unknown;
  delete?(): void;
  /** An exported kernel's: runs `action` after that kernel's calls so far, and before any later ones. */
  inTurn?<Result>(action: () => Result | Promise<Result>): Promise<Result>;
}

const componentsOf = ({ shape, vectorCells }: Layout) => (vectorCells ? shape[shape.length - 1] : 1);

const bytesOf = ({ length, format }: Layout) => length * FORMATS[format].BYTES_PER_ELEMENT;

const inWholeVectors = (bytes: number) => 16 * Math.max(Math.ceil(bytes / 16), 1);

function createBuffer(device: GPUDevice, bytes: number, usage: number, data?: ArrayBufferView): GPUBuffer {
  const buffer = device.createBuffer({ size: inWholeVectors(bytes), usage });
  if (data) device.queue.writeBuffer(buffer, 0, data as never);
  return buffer;
}

/** Rejects if the device refuses what `action` asks of it. */
async function checked<Result>(device: GPUDevice, action: () => Result): Promise<Result> {
  device.pushErrorScope('validation');
  device.pushErrorScope('out-of-memory');
  const result = (async () => action())();
  const [value, ...errors] = await Promise.all([result, device.popErrorScope(), device.popErrorScope()]);
  for (const error of errors) if (error) throw new Error(`WebGPU refused the work: ${error.message}`);
  return value;
}

function copyOf(device: GPUDevice, buffer: GPUBuffer, usage: number): GPUBuffer {
  const [copy, encoder] = [createBuffer(device, buffer.size, usage), device.createCommandEncoder()];
  encoder.copyBufferToBuffer(buffer, 0, copy, 0, buffer.size);
  device.queue.submit([encoder.finish()]);
  return copy;
}

async function read(device: GPUDevice, buffer: GPUBuffer, layout: Layout): Promise<Cells> {
  const staging = await checked(device, () => copyOf(device, buffer, STAGING));
  await staging.mapAsync(1);
  const cells = new FORMATS[layout.format](staging.getMappedRange().slice(0), 0, layout.length);
  staging.destroy();
  return cells;
}

/** An array on the host, or a buffer of the kernel's own. */
type Source = Cells | GPUBuffer;

/** An argument is copied before this returns, unless it must be read back from another device. */
function sourceOf(
  value: Resident | null,
  input: ExportedInput,
  device?: GPUDevice,
): Source | Promise<Source> {
  const { layout, output, keepsElement } = input;
  const isAlike =
    String([value?.output, value?.componentCount, value?.buffer?.size]) ===
    String([output, componentsOf(layout), inWholeVectors(bytesOf(layout))]);
  if (value?.buffer && device && value.context?.device === device && isAlike && !keepsElement) {
    const copy = () => checked(device, () => copyOf(device, value.buffer as GPUBuffer, STORAGE));
    return value.inTurn ? value.inTurn(copy) : copy();
  }

  const cells = new FORMATS[layout.format](layout.length);
  const write = (source: unknown) => (pack(source, input, cells), cells);
  if (!value?.buffer || !value.toArray) return write(value);
  return Promise.resolve(value.toArray()).then((values) => write({ toArray: () => values }));
}

export function load(exported: Exported, surroundings: Surroundings<{ device?: GPUDevice }>): object {
  const { inputs, outputs, routines, keys, graphical, pipeline, immutable } = exported;
  const { device: given = surroundings.context?.device, canvas, constants = {} } = surroundings;
  let opened = given;
  const compiling = Promise.resolve(given ?? requestDevice(browsersWebGpu())).then(async (device) => {
    opened = device;
    const compile = ({ code }: RoutineDescription<string>) =>
      device.createComputePipelineAsync({
        layout: 'auto',
        compute: { module: device.createShaderModule({ code }), entryPoint: 'main' },
      });
    return { device, pipelines: await Promise.all(routines.map(compile)) };
  });
  /** By the input's index. */
  const latestSources: (Source | Promise<Source>)[] = [];
  const latestResults: Resident[] = [];
  /** Each call or read starts once the one before it has ended. */
  let latestTurn: Promise<unknown> = compiling.catch(() => undefined);
  let picture: Cells;

  function dispatch(
    device: GPUDevice,
    compiled: GPUComputePipeline,
    index: number,
    words: Int32Array,
    buffers: GPUBuffer[],
  ) {
    const { tiles, workgroup } = routines[index];
    const [across, down] = workgroup.map((side) => side * MOST_WORKGROUPS);
    const count = (axis: number, first: number) =>
      Math.min(Math.ceil((tiles[axis] - first) / workgroup[axis]), MOST_WORKGROUPS);
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(compiled);
    for (let row = 0; row < tiles[1]; row += down) {
      for (let column = 0; column < tiles[0]; column += across) {
        words.set([column, row]);
        const all = [createBuffer(device, words.byteLength, UNIFORMS, words), ...buffers];
        const entries = all.map((buffer, binding) => ({ binding, resource: { buffer } }));
        pass.setBindGroup(0, device.createBindGroup({ layout: compiled.getBindGroupLayout(0), entries }));
        pass.dispatchWorkgroups(count(0, column), count(1, row));
      }
    }
    pass.end();
    device.queue.submit([encoder.finish()]);
  }

  function inTurn<Result>(action: () => Result | Promise<Result>): Promise<Result> {
    const result = latestTurn.then(action);
    latestTurn = result.catch(() => undefined);
    return result;
  }

  function residentOf(device: GPUDevice, buffer: GPUBuffer, i: number): Resident {
    const { layout, output } = outputs[i];
    const resident = {
      buffer,
      output,
      componentCount: componentsOf(layout),
      context: { device },
      inTurn,
      toArray: () => inTurn(async () => shapeResult(await read(device, resident.buffer, layout), layout)),
      delete: () => void inTurn(() => resident.buffer.destroy()),
    };
    if (immutable || !latestResults[i]) return (latestResults[i] = resident);
    latestResults[i].buffer?.destroy();
    return Object.assign(latestResults[i], { buffer });
  }

  async function resultOf(device: GPUDevice, buffer: GPUBuffer, i: number): Promise<unknown> {
    const { layout } = outputs[i];
    if (graphical) picture = await read(device, buffer, layout);
    if (pipeline) return residentOf(device, buffer, i);
    const context = graphical && canvas?.getContext('2d');
    if (context) paint(context, pixelsOf(picture, layout.shape, false), layout.shape[1], layout.shape[0]);
    const values = graphical ? undefined : shapeResult(await read(device, buffer, layout), layout);
    buffer.destroy();
    return values;
  }

  async function run(sources: (Source | undefined)[], words: Int32Array[]) {
    const { device, pipelines } = await compiling;
    const targets = await checked(device, () => {
      const sent = sources.map((data) =>
        ArrayBuffer.isView(data) ? createBuffer(device, data.byteLength, STORAGE, data) : data,
      );
      const made = outputs.map(({ layout }) => createBuffer(device, bytesOf(layout), STORAGE));
      routines.forEach((routine, i) =>
        dispatch(device, pipelines[i], i, words[i], [
          ...routine.inputs.map((input) => sent[input] as GPUBuffer),
          ...routine.outputs.map((output) => made[output]),
        ]),
      );
      for (const buffer of sent) buffer?.destroy();
      return made;
    });
    return Promise.all(targets.map((buffer, i) => resultOf(device, buffer, i)));
  }

  const kernel = kernelOf(exported, constants, {
    readPicture: () => picture,
    compute(args, valueOf) {
      for (const input of inputs) {
        const value = input.isRead ? valueOf(input) : undefined;
        if (value !== undefined) latestSources[input.index] = sourceOf(value, input, opened);
      }
      const words = routines.map(({ floats, ints }) => {
        const reals = new Int32Array(Float32Array.from(inVectors(wordsOf(floats, args))).buffer);
        return Int32Array.from([0, 0, 0, 0, ...reals, ...inVectors(wordsOf(ints, args))]);
      });
      const sources = Promise.all(latestSources);
      sources.catch(() => undefined); // it is heard of in its turn
      const results = inTurn(async () => run(await sources, words));
      return outputs.map(async (_, i) => (await results)[i]);
    },
  }) as ((...args: unknown[]) => Record<string, unknown>) & { getPixels(flip?: boolean): unknown };

  const call = async (...args: unknown[]) => {
    const result = kernel(...args);
    if (!keys) return result;
    const values = await Promise.all(keys.map((key) => result[key]));
    return Object.fromEntries(keys.map((key, i) => [key, values[i]]));
  };
  const getPixels = (flip?: boolean) => inTurn(() => kernel.getPixels(flip));
  return graphical ? Object.assign(call, { getPixels }) : call;
}
