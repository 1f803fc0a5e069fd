import { byId, element, fillTable, sourceOf } from '../shared/dom.js';
import { rendererName } from '../shared/renderer.js';

const EXPECTED = '10,11,13,14';

// The program of the bug report, with the mode left open.
function reproduce(mode) {
  const gpu = new GPU({ mode });
  const arr1 = [0, 1, 3, 4];
  const arr2 = [10, 11, 12, 13, 14];

  const arrKernel = gpu
    .createKernel(function (arr1, arr2) {
      return arr2[arr1[this.thread.x]];
    })
    .setOutput([4]);
  const result = arrKernel(arr1, arr2);

  return [result.toString(), arrKernel.explain(arr1, arr2)];
}

function row(mode) {
  try {
    const [result, { backend, code }] = reproduce(mode);
    if (mode === 'gpu') byId('shader').textContent = code;
    const [className, mark] = result === EXPECTED ? ['good', '✓'] : ['bad', '✗'];
    return [mode, backend, EXPECTED, element('td', { className }, `${result} ${mark}`)];
  } catch (error) {
    return [mode, '–', EXPECTED, element('td', { className: 'bad' }, error.message)];
  }
}

byId('program').textContent = sourceOf(reproduce);
byId('renderer').textContent = rendererName();
fillTable(byId('results'), [
  ['Mode', 'Ran on', 'Expected', 'Result'],
  ...['gpu', 'webgl2', 'webgl', 'cpu'].map(row),
]);
