/* global LOCKSTEP_VERSION */
import { runCase } from '../../tests/harness/run-case.js';
import { shaderFaults } from '../../tests/harness/shader-rule.js';
import { VARIANTS, runsOn } from '../../tests/harness/variants.js';
import { byId, element, fillSelect, fillTable } from '../shared/dom.js';
import { adapterName, describeAdapter, hasContext, rendererName } from '../shared/renderer.js';
import { loadTopics } from './cases.js';

const ALL = 'all';
const renderer = rendererName();
const WEBGLS = { webgl2: 'WebGL2', webgl: 'WebGL1' };
const absent = Object.keys(WEBGLS).filter((mode) => !hasContext(mode));
let variants;
let stopped = false;

/** One cell of the grid for each topic and variant. */
function layOut(topics) {
  const cellsOf = (topic) =>
    variants.map((variant) => {
      const cases = topic.cases.filter((testCase) => runsOn(testCase, variant));
      const td = element('td', { className: 'muted' }, cases.length > 0 ? `0/${cases.length}` : '–');
      return { topic: topic.name, variant, cases, td };
    });
  const grid = topics.map(cellsOf);
  const rows = grid.map((cells) => [cells[0].topic, ...cells.map(({ td }) => td)]);
  fillTable(byId('grid'), [['Cases', ...variants], ...rows]);
  return grid.flat();
}

async function failureOf(testCase, variant) {
  const faults = [];
  globalThis.onShader = (source) => faults.push(...shaderFaults(source));
  await runCase(testCase, variant).catch((error) => faults.unshift(error.message));
  return faults[0];
}

/** Runs a cell's cases until they end or Stop is pressed, and returns a line for each failure. */
async function runCell({ topic, variant, cases, td }) {
  const failures = [];
  for (const [index, testCase] of cases.entries()) {
    await new Promise((resolve) => setTimeout(resolve));
    if (stopped) break;
    const failure = await failureOf(testCase, variant);
    if (failure !== undefined) failures.push(`${variant}: ${topic}: ${testCase.name}: ${failure}`);

    const done = index + 1 === cases.length;
    const [className, mark] = failures.length > 0 ? ['bad', ' ✗'] : done ? ['good', ' ✓'] : ['', ''];
    Object.assign(td, { className, textContent: `${index + 1 - failures.length}/${cases.length}${mark}` });
    byId('progress').value++;
  }
  return failures;
}

function setRunning(running) {
  byId('run').disabled = byId('topic').disabled = running;
  byId('stop').disabled = !running;
  byId('outcome').hidden = running;
  byId(running ? 'stop' : 'run').focus({ preventScroll: true });
}

async function run(topics) {
  const cells = layOut(topics);
  const total = cells.reduce((sum, { cases }) => sum + cases.length, 0);
  const progress = Object.assign(byId('progress'), { max: total, value: 0 });
  byId('status').textContent = `Running ${total} cases…`;
  stopped = false;
  setRunning(true);

  const failures = [];
  const topicsRun = new Set();
  for (const cell of cells) {
    const before = progress.value;
    failures.push(...(await runCell(cell)));
    if (progress.value > before) topicsRun.add(cell.topic);
  }

  const notRun = stopped ? `, ${total - progress.value} not run` : '';
  const summary = `${progress.value - failures.length} passed, ${failures.length} failed${notRun}`;
  byId('status').textContent = summary;
  const machine = [navigator.userAgent, renderer, byId('adapter').textContent, byId('absent').textContent];
  const heading = [
    `Lockstep ${LOCKSTEP_VERSION}`,
    ...machine.filter(Boolean),
    `Topics: ${[...topicsRun].join(', ')}`,
    summary,
  ];
  byId('report').value = [...heading, '', ...failures].join('\n');
  setRunning(false);
}

function offer(topics) {
  layOut(topics);
  byId('outcome').hidden = true;
  byId('status').textContent = byId('report').value = '';
  byId('progress').value = 0;
}

byId('renderer').textContent = renderer;
byId('absent').textContent = absent
  .map((mode) => `This browser has no ${WEBGLS[mode]}, so that is left out.`)
  .join(' ');
byId('stop').onclick = () => (stopped = true);
byId('copy').onclick = () => {
  byId('report').select();
  // navigator.clipboard exists only on secure pages, and a phone may reach this one by plain HTTP.
  document.execCommand('copy');
};

Promise.all([loadTopics(), adapterName()]).then(([topics, adapter]) => {
  byId('adapter').textContent = describeAdapter(adapter);
  if (!adapter) absent.push('webgpu');
  variants = Object.keys(VARIANTS).filter((variant) => !absent.includes(VARIANTS[variant].mode));
  const chosen = () => topics.filter(({ name }) => [ALL, name].includes(byId('topic').value));
  fillSelect(byId('topic'), [ALL, ...topics.map(({ name }) => name)]);
  offer(topics);
  byId('topic').onchange = () => offer(chosen());
  byId('run').onclick = () => run(chosen());
  byId('run').disabled = false;
});
