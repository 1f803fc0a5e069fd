import { byId, element, fillSelect } from '../shared/dom.js';
import { createEditor } from './editor.js';
import { EXAMPLES } from './examples.js';
import { numbers, picture } from './result.js';

const TYPING_PAUSE_MS = 250;
const NOT_RUN = 'Not run since the last change.';
const instances = {};
let pending;
let updates = 0;

function readList(id, name) {
  try {
    return JSON.parse(`[${byId(id).value}]`);
  } catch {
    throw new Error(`${name} must be JSON values with commas between them.`);
  }
}

function showExplanation({ ir = '', code = '', notes = [] }) {
  byId('notes').replaceChildren(...notes.map((note) => element('li', {}, note)));
  byId('code').textContent = code;
  byId('ir').textContent = ir;
}

function showError(error) {
  editor.underline(error);
  Object.assign(byId('error'), { hidden: !error, textContent: error?.message ?? '' });
}

/** On WebGPU, a call and `getPixels` give promises. */
async function execute(kernel, args, { output, graphical }) {
  const start = performance.now();
  const result = await kernel(...args);
  const view = graphical ? picture(await kernel.getPixels(), output) : numbers(result, output);
  return { view, status: `Ran on ${kernel.backend} in ${Math.ceil(performance.now() - start)} ms.` };
}

function showOutcome({ view, status }) {
  byId('status').textContent = status;
  byId('result').replaceChildren(view);
  byId('result').classList.remove('stale');
}

/** Typing only compiles: a loop that is half written may never end. */
async function update({ run }) {
  clearTimeout(pending);
  // A run that ends after a later change shows nothing.
  const number = ++updates;
  const isLatest = () => number === updates;
  byId('result').classList.add('stale');
  byId('status').textContent = NOT_RUN;
  let kernel;
  try {
    const { source } = editor;
    const mode = byId('mode').value;
    const args = readList('args', 'The arguments');
    const graphical = /\bthis\.color\s*\(/.test(source.replace(/\/\/.*|\/\*[^]*?\*\//g, ''));
    const settings = { output: readList('output', 'The output size'), graphical };
    kernel = (instances[mode] ??= new GPU({ mode })).createKernel(source, settings);
    showExplanation(kernel.explain(...args));
    showError(undefined);
    if (!run) return;
    byId('status').textContent = 'Running…';
    const outcome = await execute(kernel, args, settings);
    if (!isLatest()) return;
    showOutcome(outcome);
    // The code depends on the WebGPU adapter, which is not known before the first call.
    if (mode === 'webgpu') showExplanation(kernel.explain(...args));
  } catch (error) {
    if (!isLatest()) return;
    byId('status').textContent = NOT_RUN;
    showExplanation({});
    showError(error);
  } finally {
    kernel?.destroy();
  }
}

const run = () => update({ run: true });

function compileSoon() {
  clearTimeout(pending);
  pending = setTimeout(() => update({ run: false }), TYPING_PAUSE_MS);
}

function loadExample() {
  const { source, output, args } = EXAMPLES[byId('example').value];
  editor.source = source;
  byId('output').value = output;
  byId('args').value = args;
  run();
}

const editor = createEditor(byId('editor'), { onChange: compileSoon, onRun: run });
fillSelect(byId('example'), Object.keys(EXAMPLES));
byId('example').onchange = loadExample;
byId('mode').onchange = byId('run').onclick = run;
byId('args').oninput = byId('output').oninput = compileSoon;
loadExample();
