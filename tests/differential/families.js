import { generate } from './generate.js';
import { generateOwnRows } from './own-rows.js';
import { generateRecurrence } from './recurrences.js';

/** Each makes a program from a seed. They are kept apart so that a change to one leaves the others' seeds alone. */
export const FAMILIES = { general: generate, recurrences: generateRecurrence, 'own-rows': generateOwnRows };
