// FXC's time for each pixel shader of a run, with the shader's GLSL, HLSL and assembly.
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../web/scripts/shell.js';

const FOLDER = 'test-results/fxc';
const TIMES = 'times.tsv';
const SLOWEST = 10;

const pathOf = (name) => join(root, FOLDER, name);

export const clearFxcReport = () => rmSync(pathOf(''), { recursive: true, force: true });

/** Several processes may add at once. */
export function addToFxcReport({ work, seconds, glsl, hlsl, assembly, messages }) {
  const shader = createHash('sha256').update(hlsl).digest('hex').slice(0, 10);
  mkdirSync(pathOf(''), { recursive: true });
  writeFileSync(pathOf(`${shader}.glsl`), glsl);
  writeFileSync(pathOf(`${shader}.hlsl`), hlsl);
  writeFileSync(pathOf(`${shader}.asm`), assembly);
  if (messages) writeFileSync(pathOf(`${shader}.txt`), messages);
  const codes = [...new Set(messages.match(/\bX\d{4}\b/g))].join(' ');
  appendFileSync(pathOf(TIMES), `${[seconds, shader, work, codes].join('\t')}\n`);
}

/** Each call of FXC so far, the slowest first. */
export function readFxcReport() {
  if (!existsSync(pathOf(TIMES))) return [];
  const lines = readFileSync(pathOf(TIMES), 'utf8').split('\n').slice(0, -1);
  const calls = lines.map((line) => {
    const [seconds, shader, work] = line.split('\t');
    return { seconds: Number(seconds), work, path: `${FOLDER}/${shader}` };
  });
  return calls.sort((a, b) => b.seconds - a.seconds);
}

export function printFxcSummary() {
  const calls = readFxcReport();
  if (calls.length === 0) return;
  const total = calls.reduce((sum, { seconds }) => sum + seconds, 0);
  console.log(
    `\nFXC took ${total.toFixed(1)} s over the ${calls.length} shaders in ${FOLDER}/${TIMES}. Slowest:`,
  );
  for (const { seconds, path, work } of calls.slice(0, SLOWEST)) {
    console.log(`${seconds.toFixed(2).padStart(7)} s  ${path}.glsl  ${work}`);
  }
}
