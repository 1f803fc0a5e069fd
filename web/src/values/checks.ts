// Checks for what a caller hands over, with messages that name the place and what was found there.

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** A plain or a typed array. */
export const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);

export const isAbsent = (value: unknown): value is null | undefined => value === undefined || value === null;

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === 'function') return 'a function';
  if (isList(value)) return 'an array';
  return isObject(value) ? 'an object' : String(value);
}

export function refuse(what: string, wanted: string, found: unknown): never {
  throw new Error(`${what} must be ${wanted}, but it is ${describe(found)}`);
}

/** An object of named values, or an empty one for null and undefined. */
export function toRecord(value: unknown, what: string): Record<string, unknown> {
  if (isAbsent(value)) return {};
  return isObject(value) && !isList(value) ? value : refuse(what, 'an object', value);
}

export const toFlag = (value: unknown, what: string, preset = false): boolean => {
  if (isAbsent(value)) return preset;
  return typeof value === 'boolean' || value === 0 || value === 1
    ? !!value
    : refuse(what, 'true or false', value);
};

export const toChoice = <Choice extends string>(
  value: unknown,
  what: string,
  choices: readonly Choice[],
): Choice => choices.find((choice) => choice === value) ?? refuse(what, `'${choices.join("' or '")}'`, value);

/** The sizes in `[x, y, z]` or `{ x, y, z }`, as they are. Whoever uses them checks their values. */
export function toSizes(value: unknown, what: string): number[] {
  if (isList(value)) return Array.from(value) as number[];
  if (!isObject(value) || !('x' in value)) refuse(what, '[width, height, depth] or { x, y, z }', value);
  const { x, y, z } = value as Record<string, number | undefined>;
  return (z !== undefined ? [x, y, z] : y !== undefined ? [x, y] : [x]) as number[];
}
