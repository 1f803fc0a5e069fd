// What the table and the chart say about a list of `{ name, results }`, one for each workload.

/** Times that differ by less than this factor are level. */
const MARGIN = 1.05;

function fastestOther(results) {
  const others = Object.keys(results).filter((name) => name !== 'Lockstep' && results[name].ms);
  return others.sort((a, b) => results[a].ms - results[b].ms)[0];
}

/** Whom Lockstep is held against, and how to find that rival in a workload's results. */
export const COMPARISONS = [
  { against: 'GPU.js', rivalIn: () => 'GPU.js' },
  { against: 'the fastest other', rivalIn: fastestOther },
];

function outcomeOf(ratio) {
  if (ratio >= MARGIN) return 'win';
  return ratio > 1 / MARGIN ? 'level' : 'loss';
}

/** `ratio` is how many times as fast Lockstep was. If only the rival finished, it is a loss with no ratio. */
export function compare(results, { rivalIn }) {
  const rival = rivalIn(results);
  if (!results[rival]?.ms) return { rival };
  const ratio = results[rival].ms / results.Lockstep.ms || undefined;
  return { rival, ratio, outcome: outcomeOf(ratio) };
}

/** Two significant digits, or all of the whole ones. */
const round = (value) => (value < 9.95 ? value.toPrecision(2) : value.toFixed(0));

export const formatRatio = (ratio) => (ratio ? `${round(ratio)}×` : '–');

/** A loss is marked in the text too, for readers who get no colour. */
export const formatComparison = ({ ratio, outcome }) => (outcome === 'loss' ? '▼ ' : '') + formatRatio(ratio);

function formatTime(result) {
  if (!result) return '–';
  if (!result.ms) return 'fails';
  return result.ms < 1 ? round(result.ms) : result.ms.toFixed(result.ms < 100 ? 1 : 0);
}

function meanOf(comparisons) {
  const logs = comparisons.filter(({ ratio }) => ratio).map(({ ratio }) => Math.log(ratio));
  if (logs.length === 0) return {};
  const ratio = Math.exp(logs.reduce((sum, log) => sum + log) / logs.length);
  return { ratio, outcome: outcomeOf(ratio) };
}

/** Rows of text, the heading first. `markLoss` turns the text of a loss into its cell. */
export function tableRows(rows, contenders, markLoss) {
  const columns = COMPARISONS.map((comparison) => rows.map(({ results }) => compare(results, comparison)));
  const cell = (comparison) =>
    comparison.outcome === 'loss' ? markLoss(formatComparison(comparison)) : formatComparison(comparison);
  return [
    [
      'Workload',
      ...contenders.map((name) => `${name}, ms`),
      ...COMPARISONS.map(({ against }) => `Against ${against}`),
      'Fastest other',
    ],
    ...rows.map(({ name, results }, i) => [
      name,
      ...contenders.map((contender) => formatTime(results[contender])),
      ...columns.map((column) => cell(column[i])),
      fastestOther(results) ?? '–',
    ]),
    ['Geometric mean', ...contenders.map(() => ''), ...columns.map((column) => cell(meanOf(column))), ''],
  ];
}

/** A sentence for each comparison, which counts the workloads won and lost. */
export function score(rows) {
  const sentences = COMPARISONS.map((comparison) => {
    const outcomes = rows.map(({ results }) => compare(results, comparison).outcome);
    const count = (wanted) => outcomes.filter((outcome) => outcome === wanted).length;
    return `Against ${comparison.against}, Lockstep wins ${count('win')}, loses ${count('loss')} and is level in ${count('level')}.`;
  });
  return sentences.join(' ');
}

/** A line for each contender that threw or gave wrong values. */
export const failures = (rows) =>
  rows.flatMap(({ name, results }) =>
    Object.entries(results)
      .filter(([, { failure }]) => failure)
      .map(([contender, { failure }]) => `${contender}, ${name}: ${failure.replace(/\s+/g, ' ')}`),
  );
