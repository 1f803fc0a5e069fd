// Compares a range of seeds. web/scripts/fuzz.js starts it, with the options as JSON.
import * as playwright from '@playwright/test';
import { setTimeout } from 'node:timers/promises';
import { serve } from '../../web/scripts/serve.js';
import { root } from '../../web/scripts/shell.js';
import { chooseTargets, launch } from '../targets/targets.js';
import { TEST_PAGE, askForCode, watchShaders } from '../targets/test-page.js';
import { compareSeed } from './compare.js';
import { compareSeedInPage, hasWebGPUInPage } from './in-page.js';
import { interpreterBackend } from './interpreter.js';

/** FXC may take minutes over one seed on a busy machine. */
const HUNG_MS = 300_000;

const { first, count, backends, mayLackWebGPU, stopAfter, family } = JSON.parse(process.argv[2]);
let modes = backends.filter((name) => name !== 'interpreter');
const interpreter = backends.includes('interpreter') && interpreterBackend();
const [target] = chooseTargets(process.env.LOCKSTEP_BROWSERS);
const server = await serve(root);
let browser;
let page;
let shaderFaults;
let hasDrawn = false;

async function openPage() {
  browser = await launch(target, playwright);
  page = await browser.newPage();
  shaderFaults = await watchShaders(page);
  await page.goto(server.url + TEST_PAGE);
  await askForCode(page);
}

async function compareInPage(seed) {
  const outcome = await page.evaluate(compareSeedInPage, { seed, modes, family });
  hasDrawn ||= await page.evaluate(() => globalThis.gpuRuns > 0);
  const [fault] = shaderFaults();
  return fault ? { failure: `seed ${seed}: ${fault}`, ...outcome } : outcome;
}

async function compareInBrowser(seed) {
  if (!page) await openPage();
  const watchdog = new AbortController();
  const outcome = await Promise.race([
    compareInPage(seed).catch((error) => ({ failure: `seed ${seed}: ${error.message}` })),
    setTimeout(HUNG_MS, { failure: `seed ${seed} did not finish` }, { signal: watchdog.signal }),
  ]);
  watchdog.abort();
  // A failure may leave the page or its context unfit for the next seed.
  if (outcome.failure) {
    await browser.close();
    page = undefined;
  }
  return outcome;
}

if (mayLackWebGPU) {
  await openPage();
  if (!(await page.evaluate(hasWebGPUInPage))) {
    console.log(`${target.name} has no WebGPU, so that backend is left out`);
    modes = modes.filter((mode) => mode !== 'webgpu');
  }
}

const total = { kernels: 0, cells: 0, judged: 0, failures: 0 };
const summary = () =>
  `${total.kernels} kernels, ${total.failures} failed; ${total.judged} of ${total.cells} cells were promised and compared`;

for (let seed = first; seed < first + count && total.failures < stopAfter; seed++) {
  const outcomes = [];
  if (interpreter) outcomes.push(await compareSeed(seed, [interpreter], family));
  if (modes.length > 0) outcomes.push(await compareInBrowser(seed));
  for (const { cells = 0, judged = 0 } of outcomes) {
    total.cells += cells;
    total.judged += judged;
  }
  const failure = outcomes.find((outcome) => outcome.failure)?.failure;
  if (failure) {
    console.log(`${failure}\n`);
    total.failures++;
  }
  if (++total.kernels % 500 === 0) console.log(summary());
}
if (!hasDrawn && modes.some((mode) => mode !== 'cpu')) {
  console.log('No kernel ran on the GPU');
  total.failures++;
}
console.log(summary());
await browser?.close();
server.close();
process.exitCode = total.failures > 0 ? 1 : 0;
