// Takes what fxc-timer.c has recorded, and files it under the work that the page is doing.
import { addToFxcReport } from './fxc-report.js';
import { callForString } from './wire.js';

/** Call this after anything that may have compiled the fragment shader `glsl`. */
export function recordFxcCalls(glsl = '') {
  for (let record; (record = callForString('take_fxc_record'));) {
    const [profile, seconds, messages, assembly, hlsl] = record.split('\f');
    // Every program has the same few lines for a vertex shader.
    if (!profile.startsWith('ps_')) continue;
    addToFxcReport({ work: globalThis.currentWork ?? 'unnamed', seconds, glsl, hlsl, assembly, messages });
  }
}
