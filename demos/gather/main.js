/* global reproduce */
import { byId, element, fillTable } from '../shared/dom.js';
import { adapterName, describeAdapter, rendererName } from '../shared/renderer.js';

const EXPECTED = '10,11,13,14';

const pad = (list) => Array.from({ length: 5000 }, (_, i) => list[i] ?? 0);

function verdict(result) {
  const [className, mark] = result.toString() === EXPECTED ? ['good', '✓'] : ['bad', '✗'];
  return element('td', { className }, `${result} ${mark}`);
}

async function row(mode) {
  try {
    const { result, arrKernel, arr1, arr2 } = reproduce(mode);
    if (mode === 'gpu') {
      byId('shader').textContent = arrKernel.explain(arr1, arr2).code;
      byId('padded-shader').textContent = arrKernel.explain(pad(arr1), pad(arr2)).code;
    }
    // On WebGPU a result is a promise.
    const verdicts = [verdict(await result), verdict(await arrKernel(pad(arr1), pad(arr2)))];
    return [mode, arrKernel.backend, EXPECTED, ...verdicts];
  } catch (error) {
    return [mode, '–', EXPECTED, element('td', { className: 'bad', colSpan: 2 }, error.message)];
  }
}

async function showResults() {
  const rows = [['Mode', 'Ran on', 'Expected', 'Result', 'Padded']];
  async function add(mode) {
    rows.push(await row(mode));
    fillTable(byId('results'), rows);
  }
  for (const mode of ['gpu', 'webgl2', 'webgl', 'cpu']) await add(mode);
  const adapter = await adapterName();
  byId('adapter').textContent = describeAdapter(adapter);
  if (adapter) await add('webgpu');
}

byId('program').textContent = byId('reproduction').textContent.trim();
byId('renderer').textContent = rendererName();
showResults();
