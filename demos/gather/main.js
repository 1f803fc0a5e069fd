/* global reproduce */
import { byId, element, fillTable } from '../shared/dom.js';
import { rendererName } from '../shared/renderer.js';

const EXPECTED = '10,11,13,14';

const pad = (list) => Array.from({ length: 5000 }, (_, i) => list[i] ?? 0);

function verdict(result) {
  const [className, mark] = result.toString() === EXPECTED ? ['good', '✓'] : ['bad', '✗'];
  return element('td', { className }, `${result} ${mark}`);
}

function row(mode) {
  try {
    const { result, arrKernel, arr1, arr2 } = reproduce(mode);
    if (mode === 'gpu') {
      byId('shader').textContent = arrKernel.explain(arr1, arr2).code;
      byId('padded-shader').textContent = arrKernel.explain(pad(arr1), pad(arr2)).code;
    }
    return [mode, arrKernel.backend, EXPECTED, verdict(result), verdict(arrKernel(pad(arr1), pad(arr2)))];
  } catch (error) {
    return [mode, '–', EXPECTED, element('td', { className: 'bad', colSpan: 2 }, error.message)];
  }
}

byId('program').textContent = byId('reproduction').textContent.trim();
byId('renderer').textContent = rendererName();
fillTable(byId('results'), [
  ['Mode', 'Ran on', 'Expected', 'Result', 'Padded'],
  ...['gpu', 'webgl2', 'webgl', 'cpu'].map(row),
]);
