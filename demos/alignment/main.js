import { byId, fillTable, sourceOf } from '../shared/dom.js';
import { Aligner, scoreCell } from './align.js';
import { relatedSequences } from './example.js';
import { Pacer } from './pacer.js';
import { fillInJavaScript } from './plain.js';
import { alignedText, drawHeatMap, summaryOf } from './present.js';
import { readPair } from './sequences.js';

/** 64 MB of scores, and about as many cells as WebGL1 can count. */
const MAX_CELLS = 16_100_000;

const boxes = [byId('first'), byId('second')];
const engines = new Map();
let job = null;

function engineFor(mode) {
  if (!engines.has(mode)) {
    const gpu = new GPU({ mode });
    // Its result arrives once the GPU has done all that came before.
    const corner = gpu.createKernel('function (matrix) { return matrix[0][0]; }', { output: [1] });
    engines.set(mode, { aligner: new Aligner(gpu), corner });
  }
  return engines.get(mode);
}

function readForm() {
  const { pair, unused } = readPair(...boxes.map(({ value }) => value));
  const [a, b] = pair.map(({ letters }) => letters);
  if ((a.length + 1) * (b.length + 1) > MAX_CELLS)
    throw new Error(
      `${a.length} × ${b.length} letters is too many: this page aligns up to about 4000 × 4000.`,
    );
  const [match, mismatch, gap] = ['match', 'mismatch', 'gap'].map((id) => byId(id).valueAsNumber);
  const names = pair.map(
    ({ name, letters }, i) => `${name || `sequence ${i + 1}`} (${letters.length} letters)`,
  );
  return { a, b, names, unused, scoring: { match, mismatch, gap, isLocal: byId('kind').value === 'local' } };
}

function pacerFor(signal, activity) {
  byId('status').textContent = activity;
  byId('progress').value = 0;
  return new Pacer(signal, (fraction) => (byId('progress').value = fraction));
}

async function timeJavaScript({ a, b, scoring }, pacer) {
  const rows = fillInJavaScript(a, b, scoring);
  let step;
  while (!(step = rows.next()).done) await pacer.pause(step.value);
  return ['Plain JavaScript', `${pacer.elapsed.toFixed(1)} ms`, String(step.value)];
}

function show({ names, unused }, alignment, timings) {
  const [low, high] = drawHeatMap(byId('map'), alignment);
  const rest = unused > 0 ? ` ${unused} more record${unused > 1 ? 's were' : ' was'} not used.` : '';
  byId('low').textContent = low;
  byId('high').textContent = high;
  byId('axes').textContent = `Down: ${names[0]}. Across: ${names[1]}. The red line is the traceback.${rest}`;
  byId('summary').textContent = summaryOf(alignment);
  byId('aligned').textContent = alignedText(alignment);
  fillTable(byId('times'), [['Computed by', 'Time', 'Score'], ...timings]);
  byId('result').hidden = false;
}

async function run(signal) {
  const form = readForm();
  const { aligner, corner } = engineFor(byId('mode').value);
  const pacer = pacerFor(signal, 'Aligning…');
  const pause = (fraction, matrix) => pacer.pause(fraction, () => corner.exec(matrix));
  const alignment = await aligner.align(form.a, form.b, form.scoring, pause);
  try {
    const ours = [`Lockstep (${corner.backend})`, `${pacer.elapsed.toFixed(1)} ms`, String(alignment.score)];
    show(form, alignment, [ours, await timeJavaScript(form, pacerFor(signal, 'Timing plain JavaScript…'))]);
  } finally {
    alignment.matrix.delete();
  }
}

function setBusy(isBusy) {
  byId('align').disabled = isBusy;
  byId('cancel').disabled = byId('progress').hidden = !isBusy;
  if (document.activeElement.disabled) byId(isBusy ? 'cancel' : 'align').focus();
}

byId('form').addEventListener('submit', async (event) => {
  event.preventDefault();
  job = new AbortController();
  byId('error').textContent = '';
  byId('result').hidden = true;
  setBusy(true);
  try {
    await run(job.signal);
    byId('status').textContent = 'Done.';
  } catch (error) {
    byId('status').textContent = job.signal.aborted ? 'Cancelled.' : '';
    if (!job.signal.aborted) byId('error').textContent = error.message;
  }
  setBusy(false);
});

byId('cancel').addEventListener('click', () => job.abort());

for (const box of boxes) {
  const picker = byId(`${box.id}-file`);
  picker.addEventListener('change', () => {
    // Unlike `File.text`, a reader follows the byte order mark of a UTF-16 file.
    const reader = new FileReader();
    reader.onload = () => (box.value = reader.result);
    reader.onerror = () => (byId('error').textContent = `The file cannot be read: ${reader.error.message}`);
    if (picker.files.length > 0) reader.readAsText(picker.files[0]);
  });
}

relatedSequences(400).forEach((letters, i) => {
  boxes[i].value = `>${['made-up DNA', 'its mutated copy'][i]}\n${letters.match(/.{1,50}/g).join('\n')}`;
});
byId('source').textContent = sourceOf(scoreCell);
