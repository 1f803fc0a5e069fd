// A kernel to and from JSON. The engine owns the envelope and its versions; this fills in the settings.

import { DeviceArray } from '../arrays/device-array';
import { isList, isObject, refuse, toRecord } from '../values/checks';
import { fromGpuJsJson, isGpuJsJson } from './gpujs-json';
import { TYPED_ARRAYS } from '../data/elements';
import { isImage } from '../data/images';
import { type Device, HostCopy, openKernel, type SavedKernel, saveKernel, toOperand } from '../engine';
import { snapshotOf } from '../values/snapshot';
import { Texture } from '../values/texture';
import { Input } from '../values/input';
import { Ragged } from '../values/ragged';
import type { NumberArray, TypesByName, VariableType } from '../values/types';
import { programOf } from './program';
import { defaultSettings, type KernelSettings, SETTING_NAMES, type Settings } from './settings';

/** These are in the saved program, or belong to one page. */
const NOT_SAVED = [
  'functions',
  'nativeFunctions',
  'injectedNative',
  'subKernels',
  'canvas',
  'context',
  'poolSize',
];

/** Float32Array holds the values of a Float16Array, and every engine has it. */
const SAVED_ARRAYS = { ...TYPED_ARRAYS, Float16Array: Float32Array };

/** What JSON would lose is tagged: the type of an array, the size of an `Input`, NaN and the infinities. */
function encode(value: unknown): unknown {
  if (typeof value === 'number')
    return Number.isFinite(value) ? value : { type: 'Number', value: String(value) };
  if (value instanceof DeviceArray) return encode(value.toArrayNow());
  if (value instanceof Ragged) return { type: 'Ragged', value: encode(value.toArray()) };
  if (value instanceof Input)
    return { type: 'Input', value: encode(value.value), size: Array.from(value.size) };
  if (!isList(value)) return value;
  const items = Array.from(value, encode);
  return Array.isArray(value) ? items : { type: (value as NumberArray)[Symbol.toStringTag], value: items };
}

function decode(saved: unknown): unknown {
  if (Array.isArray(saved)) return saved.map(decode);
  if (!isObject(saved) || !('type' in saved && 'value' in saved)) return saved;
  const { type, value, size } = saved;
  if (type === 'Number') return Number(value);
  if (type === 'Ragged') return new Ragged(decode(value));
  if (type === 'Input') return new Input(decode(value) as number[], size as number[]);
  if (!Object.hasOwn(SAVED_ARRAYS, type as string))
    refuse('The type of a saved constant', 'a typed array', type);
  if (!Array.isArray(value)) refuse('The value of a saved typed array', 'an array', value);
  return new SAVED_ARRAYS[type as 'Float32Array'](value.map(decode) as number[]);
}

const mapValues = (record: object, change: (value: unknown, name: string) => unknown) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));

/** What a texture, an image or a list of images holds. Anything else is returned as it is. */
function readBack(value: unknown, device: () => Device): unknown {
  if (value instanceof Texture) return value[toOperand]().download();
  return isImage(Array.isArray(value) ? value[0] : value)
    ? (snapshotOf(value, device()) ?? refuse('An image among the constants', 'loaded', value))
    : value;
}

/** `constants` stands for the setting. Textures and images among them are saved as the numbers that they hold. */
export function save(
  source: string,
  settings: Settings,
  constants: object | null,
  device: () => Device,
): SavedKernel {
  const defaults = defaultSettings();
  const names = SETTING_NAMES.filter(
    (name) => !NOT_SAVED.includes(name) && settings[name] !== defaults[name],
  );
  const saved: Record<string, unknown> = Object.fromEntries(names.map((name) => [name, settings[name]]));

  const declareVectors = ({ layout: { shape, vectorCells } }: HostCopy, name: string) => {
    const type = `Array${shape.length - 1}D(${shape[shape.length - 1]})` as VariableType;
    if (vectorCells) saved.constantTypes = { ...(saved.constantTypes as TypesByName), [name]: type };
  };
  if (settings.constants && constants) {
    saved.constants = mapValues(constants, (given, name) => {
      const value = readBack(given, device);
      if (value instanceof HostCopy) declareVectors(value, name);
      return encode(value instanceof HostCopy ? value.toArray() : value);
    });
  }
  return saveKernel(programOf(source, settings), saved);
}

export function open(json: object): { source: string; settings: KernelSettings } {
  if (isGpuJsJson(json)) return fromGpuJsJson(json);
  const { program, settings } = openKernel(json);
  const mapped = program.mapped?.map(({ key, name = key, source }) => ({ name, source, property: key }));
  return {
    source: program.source,
    settings: {
      ...settings,
      constants: mapValues(toRecord(settings.constants, 'constants'), decode),
      functions: program.helpers,
      nativeFunctions: program.natives as KernelSettings['nativeFunctions'],
      injectedNative: program.injected?.length ? program.injected : undefined,
      subKernels: mapped?.length ? mapped : undefined,
    },
  };
}
