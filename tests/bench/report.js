// Turns results into Markdown and SVG. It needs neither Node nor a browser.
import { chart } from './chart.js';
import { RACES } from './contenders.js';
import { failures, score, tableRows } from './figures.js';
import { codeLine } from './shader-code.js';

export function markdownTable([heading, ...rows]) {
  const rule = heading.map((_, i) => (i === 0 ? '---' : '--:'));
  return [heading, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export const bold = (text) => `**${text}**`;

/** `renderer` is the real one, whatever Lockstep was told, and `code` is a key of `CODES`. */
export const methodLine = ({ browser, renderer, processor, code }, runs) =>
  `Measured in ${browser} on \`${renderer}\`, with ${processor}. ${codeLine('WebGL', code)} Each time is the median of ${runs}.`;

/** The same for WebGPU. `adapter` is undefined if the browser has none. */
export const adapterLine = ({ adapter, code }) =>
  adapter
    ? `The WebGPU adapter is \`${adapter}\`. ${codeLine('WebGPU', code)}`
    : 'The browser has no WebGPU adapter, so that race was not run.';

/**
 * `races` holds, by mode, a list of `{ name, results }`: a workload's name and what `measure` gave for it.
 * Returns the Markdown, and the charts that it shows by file name, each of which begins with `prefix`.
 */
export function reportRaces(races, prefix) {
  const sections = [];
  const charts = {};
  for (const [mode, rows] of Object.entries(races)) {
    const { title, contenders } = RACES[mode];
    const file = `${prefix}-${mode}.svg`;
    charts[file] = chart(title, rows);
    sections.push(
      `### ${title}`,
      score(rows),
      `![${title}: Lockstep's speed against the others](images/${file})`,
      markdownTable(tableRows(rows, Object.keys(contenders), bold)),
      ...failures(rows).map((failure) => `- ${failure}`),
    );
  }
  return { markdown: sections.join('\n\n'), charts };
}
