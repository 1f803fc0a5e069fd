// Values as JavaScript source. Whatever a user wrote stays text, in a file or in a script element.

import { isList } from '../values/checks';

const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Strings, numbers, arrays, and objects whose keys are our own. */
export function literal(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value).replace(/<(?=[/!])|[\u2028\u2029]/g, escape);
  if (typeof value !== 'object' || value === null) return String(value);
  if (isList(value)) return `[${Array.from(value, literal).join(', ')}]`;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{ ${fields.map(([key, field]) => `${key}: ${literal(field)}`).join(', ')} }`;
}
