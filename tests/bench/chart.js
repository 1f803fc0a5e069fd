// Speed against GPU.js as SVG: a bar for Lockstep and a mark for each other contender, on a logarithmic axis.
// It takes the demos' colours where it finds them.
import { formatRatio, speedUp } from './figures.js';

const WIDTH = 560;
const LEFT = 160;
const RIGHT = WIDTH - 56;
const TOP = 62;
const ROW = 26;

const INK = 'var(--ink, #1c1f23)';
const MUTED = 'var(--muted, #5c636b)';
const PAPER = 'var(--paper, #fff)';
const ACCENT = 'var(--accent, #0b5cad)';

const MARKS = {
  'TensorFlow.js': (x, y) => `<path d="M${x} ${y - 6}l6 6-6 6-6-6z" style="fill:#e08a1e;stroke:${PAPER}"/>`,
  JavaScript: (x, y) =>
    `<circle cx="${x}" cy="${y}" r="4" style="fill:${PAPER};stroke:${INK};stroke-width:1.5"/>`,
};

const text = (x, y, content, style = '') =>
  `<text x="${x}" y="${y}" dy="0.35em" style="fill:${INK};${style}">${content}</text>`;

const bar = (from, to, y) =>
  `<rect x="${Math.min(from, to)}" y="${y - 7}" width="${Math.max(1, Math.abs(to - from))}" height="14" style="fill:${ACCENT}"/>`;

export function chart(title, rows) {
  const marked = Object.keys(MARKS).filter((name) => rows.some(({ results }) => speedUp(results, name)));
  const ratios = rows.flatMap(({ results }) =>
    ['Lockstep', ...marked].map((name) => speedUp(results, name) ?? 1),
  );
  const low = Math.log10(Math.min(0.5, ...ratios)) - 0.1;
  const high = Math.log10(Math.max(10, ...ratios)) + 0.1;
  const xOf = (ratio) => Math.round(LEFT + ((Math.log10(ratio) - low) / (high - low)) * (RIGHT - LEFT));
  const bottom = TOP + rows.length * ROW;

  const legend = [
    text(8, 16, `${title}: times as fast as GPU.js`, 'font-weight:600'),
    bar(8, 24, 42) + text(30, 42, 'Lockstep'),
    ...marked.map((name, i) => MARKS[name](116 + i * 124, 42) + text(128 + i * 124, 42, name)),
  ];

  const axis = [0.01, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000]
    .filter((tick) => xOf(tick) >= LEFT && xOf(tick) <= RIGHT)
    .map(
      (tick) =>
        `<path d="M${xOf(tick)} ${TOP}V${bottom}" style="stroke:${MUTED};opacity:${tick === 1 ? 1 : 0.25}"/>` +
        text(xOf(tick), bottom + 14, `${tick}×`, `text-anchor:middle;font-size:11px;fill:${MUTED}`),
    );

  const lines = rows.flatMap(({ name, results }, i) => {
    const y = TOP + (i + 0.5) * ROW;
    const ours = speedUp(results, 'Lockstep');
    return [
      text(8, y, name),
      ours ? bar(xOf(1), xOf(ours), y) : '',
      ...marked
        .filter((other) => speedUp(results, other))
        .map((other) => MARKS[other](xOf(speedUp(results, other)), y)),
      text(WIDTH - 8, y, formatRatio(ours), `text-anchor:end;font-weight:600;fill:${ACCENT}`),
    ];
  });

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 30}" width="${WIDTH}" role="img"`,
    ` aria-label="${title}: speed against GPU.js" style="font:13px system-ui,sans-serif;background:${PAPER}">`,
    ...legend,
    ...axis,
    ...lines,
    '</svg>\n',
  ].join('\n');
}
