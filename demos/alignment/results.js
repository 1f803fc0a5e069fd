// Shows results on the page, and lets the user copy or save them.
import { byId, element, fillTable } from '../shared/dom.js';
import { MAX_TRACED_CELLS } from './align.js';
import { drawHeatMap } from './heat-map.js';
import {
  alignedText,
  alignmentReport,
  cigarOf,
  count,
  describeScoring,
  searchReport,
  statisticsOf,
} from './report.js';
import { ranking } from './search.js';

const HITS_SHOWN = 20;
const LONGEST_LINE = 80;

/** The alignment on show, as `{ alignment, job }`. */
let shown;

const describe = ({ name, letters }, type) => `${name} (${type}, ${count(letters.length)} letters)`;
const unusedNote = ({ unused }) =>
  unused > 0 ? ` ${count(unused)} more record${unused > 1 ? 's were' : ' was'} not used.` : '';

/** Points the buttons `copy-…` and `save-…` at the text that `write` gives. */
function offer(what, fileName, write) {
  const say = (text) => (byId(`${what}-note`).textContent = text);
  say('');
  byId(`copy-${what}`).onclick = async () => {
    try {
      await navigator.clipboard.writeText(write());
      say('Copied.');
    } catch {
      say('The browser does not let this page copy. Use Save.');
    }
  };
  byId(`save-${what}`).onclick = () => {
    const href = URL.createObjectURL(new Blob([write()], { type: 'text/plain' }));
    element('a', { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
}

function charactersThatFit(block) {
  const style = getComputedStyle(block);
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  context.font = `${style.fontSize} ${style.fontFamily}`;
  const room = block.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
  return Math.floor(room / context.measureText('M').width);
}

function layOutLetters() {
  if (!shown?.alignment.lines) return;
  const width = Math.min(LONGEST_LINE, charactersThatFit(byId('aligned')));
  if (width === shown.width) return;
  shown.width = width;
  byId('aligned').textContent = alignedText(shown.alignment, shown.job.scoring, width);
}
addEventListener('resize', layOutLetters);

function summaryOf(alignment, { scoring }) {
  const { score, lines, start, end } = alignment;
  if (scoring.isLocal && score === 0) return 'Score 0. No part of the two scores above 0.';
  if (!lines) {
    const side = count(Math.sqrt(MAX_TRACED_CELLS));
    return (
      `Score ${score}, ending at ${count(end[0])} in the first and ${count(end[1])} in the second. The letters ` +
      `are not shown: this page traces a matrix of at most ${side} × ${side} cells, or as many in another shape.`
    );
  }
  const { identity, similarity, gaps } = statisticsOf(alignment, scoring);
  const [first, second] = [0, 1].map((axis) => `${count(start[axis] + 1)}–${count(end[axis])}`);
  return `Score ${score}. Identity ${identity}, similarity ${similarity}, gaps ${gaps}. It covers ${first} of the first and ${second} of the second.`;
}

export function showAlignment(alignment, job, subject) {
  const { query, scoring, types } = job;
  const hasColumns = Boolean(alignment.lines?.[0]);
  shown = { alignment, job };
  byId('names').textContent =
    `First: ${describe(query, types[0])}. Second: ${describe(subject, types[1])}.${job.task === 'pair' ? unusedNote(job) : ''}`;
  byId('settings').textContent = `${describeScoring(scoring)}.`;
  byId('summary').textContent = summaryOf(alignment, job);
  byId('letters').hidden = !hasColumns;
  byId('cigar').textContent = hasColumns ? cigarOf(alignment, job) : '';
  const range = drawHeatMap(byId('map'), alignment, [query.letters.length, subject.letters.length]);
  [byId('low').textContent, byId('high').textContent] = range.map((score) => score / scoring.scale);
  offer('alignment', 'alignment.txt', () => alignmentReport(alignment, job, subject));
  byId('result').hidden = false;
  layOutLetters();
}

/** `onChoose` gets the subject whose name is clicked. */
export function showHits(scores, job, onChoose) {
  const { query, subjects, scoring, types } = job;
  const best = ranking(scores).slice(0, HITS_SHOWN);
  const buttons = best.map((index) =>
    element('button', { type: 'button', className: 'hit' }, subjects[index].name),
  );
  function choose(place) {
    buttons.forEach((button, i) => button.setAttribute('aria-current', i === place));
    onChoose(subjects[best[place]]);
  }
  const rows = best.map((index, place) => {
    buttons[place].addEventListener('click', () => choose(place));
    return [
      String(place + 1),
      element('td', {}, buttons[place]),
      count(subjects[index].letters.length),
      String(scores[index]),
    ];
  });
  fillTable(byId('hits'), [['Rank', 'Sequence', 'Length', 'Score'], ...rows]);
  byId('searched').textContent =
    `${describe(query, types[0])} against ${count(subjects.length)} of type ${types[1]}. ` +
    `${describeScoring(scoring)}.${unusedNote(job)} Choose a name to see its alignment.`;
  offer('scores', 'scores.tsv', () => searchReport(scores, job));
  byId('search-result').hidden = false;
}

/** Each timing is `{ name, ms, scores }`, and the first is Lockstep's. */
export function showTimings(timings, { query, subjects }) {
  const cells = query.letters.length * subjects.reduce((sum, { letters }) => sum + letters.length, 0);
  const rows = timings.map(({ name, ms, scores }) => {
    const best = scores.reduce((a, b) => Math.max(a, b));
    const agrees = scores.every((score, i) => score === timings[0].scores[i]);
    const rate = ms > 0 ? count(Number((cells / ms / 1000).toPrecision(2))) : '–';
    return [name, `${ms.toFixed(1)} ms`, rate, agrees ? String(best) : `${best}, and the scores differ`];
  });
  fillTable(byId('times'), [['Computed by', 'Time', 'Million cells a second', 'Best score'], ...rows]);
  byId('speed').hidden = false;
}

export function hideAlignment() {
  shown = undefined;
  byId('result').hidden = true;
}

/** Says whether anything was on show. */
export function hideResults() {
  const sections = ['result', 'search-result', 'speed'].map(byId);
  const wasShown = sections.some(({ hidden }) => !hidden);
  hideAlignment();
  for (const section of sections) section.hidden = true;
  return wasShown;
}
