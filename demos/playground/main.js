import { byId, element, fillSelect } from '../shared/dom.js';
import { keepInAddress, moveAddress, onAddressChange, readAddress } from './address.js';
import { createEditor } from './editor.js';
import { EXAMPLES } from './examples.js';
import { readJob } from './job.js';
import { viewOf } from './result.js';
import { ask, cancel } from './runner.js';

const TYPING_PAUSE_MS = 250;
const NOT_RUN = 'Not run since the last change.';
const OWN = 'Your own';
const BLANK = { source: '', helpers: '', args: '', constants: '', output: '' };

const fields = {
  source: createEditor(byId('editor'), 'Kernel source', onEdit),
  helpers: createEditor(byId('helpers'), 'Helper functions', onEdit),
  ...Object.fromEntries(['args', 'constants', 'output', 'mode'].map((id) => [id, byId(id)])),
};
const readFields = () => Object.fromEntries(Object.entries(fields).map(([name, { value }]) => [name, value]));

/** The last fields that were no example's. */
let ownWork;
let typingTimer;

function showExplanation({ backend, ir = '', code = '', notes = [] }, warnings = []) {
  const item = (className) => (text) => element('li', { className }, text);
  byId('notes').replaceChildren(...warnings.map(item('bad')), ...notes.map(item('')));
  byId('code').textContent = code;
  byId('ir').textContent = ir;
  // There the code is the IR.
  byId('ir-section').hidden = backend === 'cpu';
}

function showError(error, helpers = []) {
  const helper = helpers.findLast(({ name }) => name === error?.functionName);
  fields.source.underline(helper ? undefined : error);
  fields.helpers.underline(helper && error, helper?.offset);
  Object.assign(byId('error'), { hidden: !error, textContent: error?.message ?? '' });
}

function showStatus(text, { isRunning = false, isFresh = false } = {}) {
  byId('status').textContent = text;
  byId('stop').disabled = !isRunning;
  byId('result').classList.toggle('stale', !isFresh);
}

async function update({ runs }) {
  clearTimeout(typingTimer);
  cancel();
  showStatus(runs ? 'Running…' : NOT_RUN, { isRunning: runs });
  let job;
  let reply;
  try {
    job = readJob(readFields());
    reply = await ask(job, { runs });
  } catch (error) {
    reply = { error };
  }
  if (!reply) return;
  const { error, explanation = {}, warnings, outcome } = reply;
  showError(error, job?.settings.functions);
  showExplanation(explanation, warnings);
  if (!outcome) return showStatus(NOT_RUN);
  byId('result').replaceChildren(...viewOf(outcome));
  showStatus(`Ran on ${explanation.backend} in ${Math.ceil(outcome.ms)} ms.`, { isFresh: true });
}

const run = () => update({ runs: true });

function stop(status) {
  cancel();
  showStatus(status);
}

/** Makes the list of examples say what the fields hold. */
function nameTheWork() {
  const values = readFields();
  const isShown = (example) =>
    Object.entries({ ...BLANK, ...example }).every(([name, text]) => values[name] === text);
  const name = Object.keys(EXAMPLES).find((name) => isShown(EXAMPLES[name]));
  if (!name) ownWork = values;
  fillSelect(byId('example'), [...Object.keys(EXAMPLES), ...(ownWork ? [OWN] : [])]);
  byId('example').value = name ?? OWN;
}

/** An edit only compiles: a loop that is half written may never end. */
function onEdit() {
  stop(NOT_RUN);
  nameTheWork();
  keepInAddress(readFields());
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => update({ runs: false }), TYPING_PAUSE_MS);
}

function load(values = Object.values(EXAMPLES)[0]) {
  for (const [name, field] of Object.entries(fields))
    field.value = values[name] ?? BLANK[name] ?? field.value;
  fields.mode.value ||= 'gpu';
  nameTheWork();
  run();
}

byId('example').onchange = ({ target }) => {
  const before = readFields();
  load({ ...(EXAMPLES[target.value] ?? ownWork), mode: before.mode });
  moveAddress(before, readFields());
};
for (const id of ['args', 'constants', 'output', 'mode']) byId(id).oninput = onEdit;
byId('run').onclick = run;
byId('stop').onclick = () => stop('Stopped.');
addEventListener('keydown', (event) => {
  if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  run();
});
onAddressChange(() => load(readAddress()));
load(readAddress());
