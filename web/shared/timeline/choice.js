// Which bar a tap or an arrow key chooses. Many bars are far thinner than a finger.

/** @import { Row } from './rows.jsx' */
/** @typedef {{ row: string, bar: number }} Choice A row's key, and a place among its bars. */

/**
 * The bar of a row that is nearest to a time.
 * @param {Row | undefined} row
 * @param {number} time
 * @returns {Choice | undefined}
 */
export function nearest(row, time) {
  if (!row?.bars.length) return undefined;
  const distances = row.bars.map(({ start, end }) => Math.max(start - time, time - end, 0));
  return { row: row.key, bar: distances.indexOf(Math.min(...distances)) };
}

/** @type {Record<string, [across: number, down: number] | undefined>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * The next bar in a direction. At an edge the choice stays as it is.
 * @param {Row[]} allRows
 * @param {Choice | undefined} choice
 * @param {[across: number, down: number]} direction
 * @returns {Choice | undefined}
 */
export function neighbour(allRows, choice, [across, down]) {
  const rows = allRows.filter((row) => row.bars.length > 0);
  const place = rows.findIndex((row) => row.key === choice?.row);
  const bar = choice && rows[place]?.bars[choice.bar];
  if (!bar) return rows[0] && { row: rows[0].key, bar: 0 };
  if (down !== 0) return nearest(rows[place + down], (bar.start + bar.end) / 2) ?? choice;
  return rows[place].bars[choice.bar + across] ? { ...choice, bar: choice.bar + across } : choice;
}
