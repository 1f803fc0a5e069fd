import { byId, sourceOf } from '../shared/dom.js';
import { align } from './align.js';
import { Engine } from './engine.js';
import { relatedSequences } from './example.js';
import { readJob } from './job.js';
import { fillTile, scoreSubject } from './kernels.js';
import { Pacer } from './pacer.js';
import { searchInJavaScript } from './plain.js';
import { FLAVODOXIN, HAEMOGLOBIN_ALPHA, HAEMOGLOBIN_BETA, SMALL_DATABASE } from './proteins.js';
import { hideAlignment, hideResults, showAlignment, showHits, showTimings } from './results.js';
import { search } from './search.js';
import { SequenceBox } from './sequence-box.js';
import { readSequences } from './sequences.js';

const fasta = (name, letters) => `>${name}\n${letters.match(/.{1,60}/g).join('\n')}\n`;

const EXAMPLES = {
  proteins: { task: 'pair', kind: 'global', texts: () => [HAEMOGLOBIN_ALPHA, HAEMOGLOBIN_BETA] },
  dna: {
    task: 'pair',
    kind: 'global',
    texts: () =>
      relatedSequences(5000).map((letters, i) => fasta(['made-up DNA', 'mutated copy'][i], letters)),
  },
  search: { task: 'search', kind: 'local', texts: () => [FLAVODOXIN, SMALL_DATABASE] },
};

const say = (text) => (byId('status').textContent = text);
const complain = (text) => (byId('error').textContent = text);

const boxes = ['first', 'second'].map(
  (id) => new SequenceBox(id, { onChange: noteNewText, onError: complain }),
);
const instances = new Map();
/** The last engine, and the mode and settings that it was made for. */
let kept;
/** What cancels the work in hand, and a promise of its end. */
let running;

function engineFor(mode, scoring) {
  const key = JSON.stringify([mode, scoring.settings]);
  if (kept?.key === key) return kept.engine;
  if (!instances.has(mode)) instances.set(mode, new GPU({ mode }));
  kept?.engine.destroy();
  kept = { key, engine: new Engine(instances.get(mode), scoring) };
  return kept.engine;
}

function readForm() {
  const choices = ['task', 'type', 'matrix'].map((id) => [id, byId(id).value]);
  const numbers = ['match', 'mismatch', 'open', 'extend'].map((id) => [id, byId(id).valueAsNumber]);
  const settings = {
    ...Object.fromEntries([...choices, ...numbers]),
    isLocal: byId('kind').value === 'local',
  };
  const texts = boxes.map(({ text }) => text);
  return readJob(texts, settings);
}

/** Runs `work({ pause })` under the progress bar. Gives its result and its time, unless it was cancelled. */
async function paced(signal, activity, work) {
  say(activity);
  byId('progress').value = 0;
  const pacer = new Pacer(signal, (fraction) => (byId('progress').value = fraction));
  const result = await work({ pause: pacer.pause });
  signal.throwIfAborted();
  return { result, ms: pacer.elapsed };
}

async function alignAndShow(signal, engine, job, subject) {
  const { result, ms } = await paced(signal, 'Aligning…', (options) =>
    align(engine, job.query.letters, subject.letters, options),
  );
  showAlignment(result, job, subject);
  return { ms, scores: [result.score] };
}

async function searchAndShow(signal, engine, job) {
  const subjects = job.subjects.map(({ letters }) => letters);
  const { result, ms } = await paced(signal, 'Searching…', (options) =>
    search(engine, job.query.letters, subjects, options),
  );
  showHits(result, job, (subject) =>
    start(async (signal) => {
      hideAlignment();
      await alignAndShow(signal, engine, job, subject);
      byId('result').scrollIntoView({ block: 'nearest' });
    }),
  );
  return { ms, scores: result };
}

async function runForm(signal) {
  hideResults();
  const job = readForm();
  const engine = engineFor(byId('mode').value, job.scoring);
  const timing = await (job.task === 'search'
    ? searchAndShow(signal, engine, job)
    : alignAndShow(signal, engine, job, job.subjects[0]));
  const ours = { name: `Lockstep (${byId('mode').selectedOptions[0].text})`, ...timing };
  showTimings([ours], job);
  if (!byId('compare').checked) return;

  const subjects = job.subjects.map(({ letters }) => letters);
  const { result, ms } = await paced(signal, 'Timing plain JavaScript…', (options) =>
    searchInJavaScript(job.scoring, job.query.letters, subjects, options),
  );
  showTimings([ours, { name: 'Plain JavaScript', ms, scores: result }], job);
}

function setBusy(isBusy) {
  const focused = document.activeElement;
  byId('align').disabled = isBusy;
  byId('cancel').disabled = byId('progress').hidden = !isBusy;
  if (focused.disabled) byId(isBusy ? 'cancel' : 'align').focus({ preventScroll: true });
}

/** Starts `work(signal)` once the work in hand has stopped. What that has already shown stays. */
function start(work) {
  const earlier = running;
  const controller = new AbortController();
  const { signal } = controller;
  async function run() {
    earlier?.controller.abort('');
    await earlier?.ended;
    complain('');
    setBusy(true);
    try {
      signal.throwIfAborted();
      await work(signal);
      say('Done.');
    } catch (error) {
      say(signal.aborted ? signal.reason : '');
      if (!signal.aborted) complain(error.message);
    }
    setBusy(false);
  }
  running = { controller, ended: run() };
}

/** A result belongs to the input and the settings that gave it, so it goes when they change. */
function noteChange() {
  const message = 'The input or the settings have changed. Run it again.';
  running?.controller.abort(message);
  complain('');
  if (hideResults()) say(message);
  const isSearch = byId('task').value === 'search';
  byId('align').textContent = isSearch ? 'Search' : 'Align';
  byId('first-label').textContent = isSearch ? 'Query' : 'First sequence';
  byId('second-label').textContent = isSearch ? 'Sequences to search' : 'Second sequence';
  byId('source').textContent = sourceOf(isSearch ? scoreSubject : fillTile);
  for (const id of ['match', 'mismatch']) byId(id).disabled = byId('matrix').value === 'blosum62';
}

function hasSeveralRecords(text) {
  try {
    return readSequences(text).length > 1;
  } catch {
    // The fault is named when the user runs it.
    return false;
  }
}

/** Text with both sequences in it is not meant to be aligned against an example. */
function noteNewText(box) {
  const other = boxes.find((candidate) => candidate !== box);
  const isDatabase = byId('task').value === 'search' && box === boxes[1];
  if (other.isExample && !isDatabase && hasSeveralRecords(box.text)) other.clear();
  noteChange();
}

function loadExample({ task, kind, texts }) {
  texts().forEach((text, i) => boxes[i].showExample(text));
  for (const [id, value] of Object.entries({ task, kind, type: 'detect', matrix: 'usual' }))
    byId(id).value = value;
  noteChange();
}

byId('form').addEventListener('submit', (event) => {
  event.preventDefault();
  start(runForm);
});
byId('cancel').addEventListener('click', () => running.controller.abort('Cancelled.'));
for (const control of document.querySelectorAll('select, input[type=number]'))
  control.addEventListener('input', noteChange);
for (const [name, example] of Object.entries(EXAMPLES))
  byId(`example-${name}`).addEventListener('click', () => loadExample(example));

loadExample(EXAMPLES.proteins);
