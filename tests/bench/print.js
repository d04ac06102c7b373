import { medianRatio } from './measure.js';

function figure(value) {
  if (typeof value !== 'number') return `${value ?? ''}`;
  return (value < 1000 ? Number(value.toPrecision(3)) : Math.round(value)).toLocaleString('en');
}

/** Prints objects as aligned columns under a title. */
export function printRows(title, rows) {
  // From the fullest row first, so that a column which others lack keeps its place.
  const keys = rows.map(Object.keys).sort((a, b) => b.length - a.length);
  const columns = [...new Set(keys.flat())];
  const lines = [columns, ...rows.map((row) => columns.map((column) => figure(row[column])))];
  const widths = columns.map((_, i) => Math.max(...lines.map((line) => line[i].length)));
  console.log(`\n${title}`);
  for (const line of lines) {
    console.log(`  ${line.map((cell, i) => cell.padEnd(widths[i])).join('   ')}`.trimEnd());
  }
}

/** Prints one line for each piece of work, with the sides beside each other. */
export function printSides({ title, sides: [baseline] }, rows) {
  const lines = new Map();
  for (const row of rows) {
    const { runtime, work, side, best, median } = row;
    const key = `${runtime} ${work}`;
    lines.set(key, {
      runtime,
      work,
      ...lines.get(key),
      [side]: `${figure(best)} / ${figure(median)}`,
    });
  }
  const compared = rows.filter((row) => row.side === 'slicewise' && row.side !== baseline);
  for (const { runtime, work, samples } of compared) {
    const base = rows.find(
      (row) => row.side === baseline && row.runtime === runtime && row.work === work,
    );
    const ratio = medianRatio(samples, base.samples);
    lines.get(`${runtime} ${work}`)[`slicewise ÷ ${baseline}`] = ratio.toFixed(2);
  }
  printRows(`${title} (best / median)`, [...lines.values()]);
}
