// Lockstep's speed as SVG: for each workload, a bar for each comparison, on a logarithmic axis.
// It takes the demos' colours where it finds them.
import { COMPARISONS, compare, formatComparison } from './figures.js';

const WIDTH = 600;
const LEFT = 160;
const RIGHT = WIDTH - 160;
const TOP = 60;
const BAR = 15;
const ROW = COMPARISONS.length * BAR + 10;

const INK = 'var(--ink, #1c1f23)';
const MUTED = 'var(--muted, #5c636b)';
const PAPER = 'var(--paper, #fff)';
const RULE = 'var(--rule, #d5d6d0)';
const COLOURS = { win: 'var(--accent, #0b5cad)', level: MUTED, loss: 'var(--bad, #b3261e)' };
/** By comparison. The harder one is the stronger. */
const OPACITIES = [0.4, 1];

const text = (x, y, content, style = '') =>
  `<text x="${x}" y="${y}" dy="0.35em" style="fill:${INK};${style}">${content}</text>`;

const bar = (from, to, y, colour, opacity) =>
  `<rect x="${Math.min(from, to)}" y="${y - 6}" width="${Math.max(1, Math.abs(to - from))}" height="12" style="fill:${colour};opacity:${opacity}"/>`;

function legend(title) {
  const key = (x, label, colour, opacity) => bar(x, x + 16, 40, colour, opacity) + text(x + 22, 40, label);
  return [
    text(8, 16, `${title}: how many times as fast Lockstep is`, 'font-weight:600'),
    ...COMPARISONS.map(({ against }, i) => key(8 + i * 152, `against ${against}`, COLOURS.win, OPACITIES[i])),
    key(376, '▼ Lockstep is slower', COLOURS.loss, 1),
  ];
}

export function chart(title, rows) {
  const compared = rows.map(({ results }) => COMPARISONS.map((comparison) => compare(results, comparison)));
  const ratios = compared.flat().map(({ ratio }) => ratio ?? 1);
  const low = Math.log10(Math.min(0.1, ...ratios)) - 0.1;
  const high = Math.log10(Math.max(10, ...ratios)) + 0.1;
  const xOf = (ratio) => Math.round(LEFT + ((Math.log10(ratio) - low) / (high - low)) * (RIGHT - LEFT));
  const bottom = TOP + rows.length * ROW;

  const axis = [0.0001, 0.001, 0.01, 0.1, 1, 10, 100, 1000]
    .filter((tick) => xOf(tick) >= LEFT && xOf(tick) <= RIGHT)
    .map(
      (tick) =>
        `<path d="M${xOf(tick)} ${TOP}V${bottom}" style="stroke:${tick === 1 ? MUTED : RULE}"/>` +
        text(xOf(tick), bottom + 14, `${tick}×`, `text-anchor:middle;font-size:11px;fill:${MUTED}`),
    );

  function comparisonLine(comparison, i, y) {
    const { rival = '', ratio, outcome = 'level' } = comparison;
    const colour = COLOURS[outcome];
    return (
      (ratio ? bar(xOf(1), xOf(ratio), y, colour, OPACITIES[i]) : '') +
      text(
        RIGHT + 66,
        y,
        formatComparison(comparison),
        `text-anchor:end;font-size:12px;font-weight:600;fill:${colour}`,
      ) +
      text(RIGHT + 72, y, rival, `font-size:11px;fill:${MUTED}`)
    );
  }

  const lines = rows.flatMap(({ name }, row) => {
    const top = TOP + row * ROW;
    return [
      `<path d="M8 ${top}H${WIDTH - 8}" style="stroke:${RULE};opacity:0.6"/>`,
      text(8, top + ROW / 2, name),
      ...compared[row].map((comparison, i) => comparisonLine(comparison, i, top + 5 + (i + 0.5) * BAR)),
    ];
  });

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 30}" width="${WIDTH}" role="img"`,
    ` aria-label="${title}: Lockstep's speed against the others" style="font:13px system-ui,sans-serif;background:${PAPER}">`,
    ...legend(title),
    ...axis,
    ...lines,
    '</svg>\n',
  ].join('\n');
}
