// Lockstep's speed as SVG: for each workload, a bar for each comparison, on a logarithmic axis.
// It takes the demos' colours where it finds them.
import { COMPARISONS, compare, formatComparison } from './figures.js';

const WIDEST = 600;
const BAR = 15;

/** Where there is no room for a name beside its bars, as on a phone, it stands above them. */
function layoutFor(room) {
  const isNarrow = room < WIDEST;
  const [width, above] = isNarrow ? [room, 18] : [WIDEST, 0];
  return {
    isNarrow,
    width,
    above,
    left: isNarrow ? 20 : 160,
    right: width - 160,
    top: isNarrow ? 100 : 60,
    rowHeight: above + COMPARISONS.length * BAR + 10,
  };
}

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

function legend(title, isNarrow) {
  function key(place, label, colour, opacity) {
    const [x, y] = isNarrow ? [8, 40 + 20 * place] : [[8, 160, 376][place], 40];
    return bar(x, x + 16, y, colour, opacity) + text(x + 22, y, label);
  }
  return [
    text(
      8,
      16,
      `${title}: ${isNarrow ? 'times as fast' : 'how many times as fast Lockstep is'}`,
      'font-weight:600',
    ),
    ...COMPARISONS.map(({ against }, i) => key(i, `against ${against}`, COLOURS.win, OPACITIES[i])),
    key(2, '▼ Lockstep is slower', COLOURS.loss, 1),
  ];
}

/** `room` is the width to fit, in pixels. Text keeps its size. */
export function chart(title, rows, room = WIDEST) {
  const { isNarrow, width, above, left, right, top, rowHeight } = layoutFor(room);
  const compared = rows.map(({ results }) => COMPARISONS.map((comparison) => compare(results, comparison)));
  const ratios = compared.flat().map(({ ratio }) => ratio ?? 1);
  const low = Math.log10(Math.min(0.1, ...ratios)) - 0.1;
  const high = Math.log10(Math.max(10, ...ratios)) + 0.1;
  const xOf = (ratio) => Math.round(left + ((Math.log10(ratio) - low) / (high - low)) * (right - left));
  const bottom = top + rows.length * rowHeight;

  const axis = (
    isNarrow && high - low > 4 ? [0.0001, 0.01, 1, 100] : [0.0001, 0.001, 0.01, 0.1, 1, 10, 100, 1000]
  )
    .filter((tick) => xOf(tick) >= left && xOf(tick) <= right)
    .map(
      (tick) =>
        `<path d="M${xOf(tick)} ${top}V${bottom}" style="stroke:${tick === 1 ? MUTED : RULE}"/>` +
        text(xOf(tick), bottom + 14, `${tick}×`, `text-anchor:middle;font-size:11px;fill:${MUTED}`),
    );

  function comparisonLine(comparison, i, y) {
    const { rival = '', ratio, outcome = 'level' } = comparison;
    const colour = COLOURS[outcome];
    return (
      (ratio ? bar(xOf(1), xOf(ratio), y, colour, OPACITIES[i]) : '') +
      text(
        right + 66,
        y,
        formatComparison(comparison),
        `text-anchor:end;font-size:12px;font-weight:600;fill:${colour}`,
      ) +
      text(right + 72, y, rival, `font-size:11px;fill:${MUTED}`)
    );
  }

  const lines = rows.flatMap(({ name }, row) => {
    const y = top + row * rowHeight;
    return [
      `<path d="M8 ${y}H${width - 8}" style="stroke:${RULE};opacity:0.6"/>`,
      text(8, y + (isNarrow ? 12 : rowHeight / 2), name),
      ...compared[row].map((comparison, i) => comparisonLine(comparison, i, y + above + 5 + (i + 0.5) * BAR)),
    ];
  });

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${bottom + 30}" width="${width}" role="img"`,
    ` aria-label="${title}: Lockstep's speed against the others" style="font:13px system-ui,sans-serif;background:${PAPER}">`,
    ...legend(title, isNarrow),
    ...axis,
    ...lines,
    '</svg>\n',
  ].join('\n');
}
