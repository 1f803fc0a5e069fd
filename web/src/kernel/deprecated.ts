// The names of GPU.js 1.x, which work with a warning.

type Values = Record<string, unknown>;

/** Old setting: the new one, and how its value is converted. */
const SETTINGS: Record<string, [name: string, convert: (value: unknown) => unknown]> = {
  floatOutput: ['precision', (value) => (value ? 'single' : 'unsigned')],
  outputToTexture: ['pipeline', Boolean],
  outputImmutable: ['immutable', Boolean],
  floatTextures: ['optimizeFloatMemory', Boolean],
};

/** GPU.js takes these, or once did, so programs pass them. They get no warning of being unknown. */
export const FORMER_SETTINGS = [
  ...Object.keys(SETTINGS),
  'gpu',
  'mode',
  'name',
  'validate',
  'warnVarUsage',
  'hardcodeConstants',
  'onRequestFallback',
  'onRequestSwitchKernel',
  'argumentNames',
  'argumentSizes',
  'pluginNames',
  'plugins',
];

/** Old setter: the setting that it sets. Null where there is nothing left to set. */
const SETTERS = {
  setDimensions: 'output',
  setOutputToTexture: 'pipeline',
  setFloatTextures: 'optimizeFloatMemory',
  setHardcodeConstants: null,
  setWarnVarUsage: null,
};

/** Old getter: the setting that it reads. */
const GETTERS = { getCanvas: 'canvas', getWebGl: 'context' };

export type DeprecatedMethods = Record<keyof typeof SETTERS, <This>(this: This, value: unknown) => This> &
  Record<keyof typeof GETTERS, () => unknown>;

function warn(old: string, replacement: string | null): void {
  console.warn(`"${old}" is deprecated${replacement ? `: use "${replacement}"` : ', and has no effect'}`);
}

/** A copy of `settings` under the current names. */
export function upgradeSettings(settings: Values): Values {
  const upgraded = { ...settings };
  for (const [old, [name, convert]] of Object.entries(SETTINGS)) {
    if (!Object.hasOwn(settings, old)) continue;
    warn(old, name);
    upgraded[name] = convert(settings[old]);
  }
  return upgraded;
}

export function addDeprecatedMethods(prototype: object): void {
  const methods = prototype as Record<string, (this: Values, value: unknown) => unknown>;
  for (const [old, name] of Object.entries(SETTERS)) {
    methods[old] = function (value) {
      warn(old, name);
      if (name) this[name] = value;
      return this;
    };
  }
  for (const [old, name] of Object.entries(GETTERS)) {
    methods[old] = function () {
      warn(old, name);
      return this[name];
    };
  }
}
