// What the table and the chart say about a list of `{ name, results }`, one for each workload.

const BASELINE = 'GPU.js';

/** How many times faster than GPU.js `contender` was; undefined unless both finished. */
export const speedUp = (results, contender) => results[BASELINE]?.ms / results[contender]?.ms || undefined;

export const formatRatio = (ratio) => (ratio ? `${ratio.toFixed(ratio < 10 ? 1 : 0)}×` : '–');

function formatTime(result) {
  if (!result) return '–';
  return result.failure ? 'fails' : result.ms.toFixed(result.ms < 100 ? 1 : 0);
}

function geometricMean(values) {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** Rows of text, the heading first. */
export function tableRows(rows, contenders) {
  const ratios = rows.map(({ results }) => speedUp(results, 'Lockstep'));
  return [
    ['Workload', ...contenders.map((name) => `${name}, ms`), `Lockstep against ${BASELINE}`],
    ...rows.map(({ name, results }, i) => [
      name,
      ...contenders.map((contender) => formatTime(results[contender])),
      formatRatio(ratios[i]),
    ]),
    ['Geometric mean', ...contenders.map(() => ''), formatRatio(geometricMean(ratios.filter(Boolean)))],
  ];
}
