import { chart } from '../../tests/bench/chart.js';
import { RACES } from '../../tests/bench/contenders.js';
import { failures, score, tableRows } from '../../tests/bench/figures.js';
import { measure } from '../../tests/bench/measure.js';
import { codeFor, codeForAdapter, codeLine } from '../../tests/bench/shader-code.js';
import { SHORTEST_SAMPLE_MS } from '../../tests/bench/timing.js';
import { workloadsOf } from '../../tests/bench/workloads/index.js';
import { byId, element, fillTable } from '../shared/dom.js';
import { adapterName, describeAdapter, rendererName } from '../shared/renderer.js';

const renderer = rendererName();
let adapter;
let stopped = false;

const markLoss = (text) => element('td', { className: 'loss' }, text);

function show({ title, contenders }, rows) {
  onresize = () => (byId('chart').innerHTML = chart(title, rows, byId('chart').clientWidth));
  onresize();
  byId('score').textContent = score(rows);
  fillTable(byId('table'), tableRows(rows, Object.keys(contenders), markLoss));
  byId('failures').replaceChildren(...failures(rows).map((failure) => element('li', {}, failure)));
  byId('progress').value = rows.length / workloadsOf(byId('mode').value).length;
}

function setRunning(running) {
  for (const id of ['run', 'mode', 'scale']) byId(id).disabled = running;
  byId('stop').disabled = !running;
  byId(running ? 'stop' : 'run').focus({ preventScroll: true });
}

async function run() {
  const race = RACES[byId('mode').value];
  const options = { scale: Number(byId('scale').value), runs: 3 };
  const rows = [];
  stopped = false;
  setRunning(true);
  for (const workload of workloadsOf(byId('mode').value)) {
    if (stopped) break;
    byId('status').textContent = `Running: ${workload.name}`;
    rows.push({ name: workload.name, results: await measure(workload, race.contenders, options) });
    show(race, rows);
  }
  byId('status').textContent = stopped
    ? 'Stopped.'
    : `Done. Each time is the median of ${options.runs}. A job under ${SHORTEST_SAMPLE_MS} ms is repeated for that long.`;
  setRunning(false);
}

function showCode() {
  const [api, code] =
    byId('mode').value === 'webgpu' ? ['WebGPU', codeForAdapter(adapter)] : ['WebGL', codeFor(renderer)];
  byId('code').textContent = codeLine(api, code);
  byId('software').hidden = code !== 'software';
}

byId('renderer').textContent = renderer;
showCode();
adapterName().then((name) => {
  adapter = name;
  byId('adapter').textContent = describeAdapter(adapter);
  byId('webgpu').disabled = !adapter;
  showCode();
});
byId('mode').onchange = showCode;
byId('run').onclick = run;
byId('stop').onclick = () => (stopped = true);
