// The long work on a table. Each function takes the options that `useJob` gives.
import { items, jsonLines, stringifyStream } from 'slicewise/json';
import { filter, map, sort, stages, type TaskOptions } from 'slicewise/tasks';

export type Row = Record<string, unknown>;
export type Table = { name: string; columns: string[]; rows: Row[]; searchTexts: string[] };
export type Query = { text: string; column?: string; isDescending?: boolean };

const CITIES = ['Accra', 'Lima', 'Oslo', 'Seoul', 'Zürich'];
const sampleRow = (_: unknown, id: number): Row => ({
  id,
  city: CITIES[id % CITIES.length],
  cents: (id * 7919) % 100_003,
});

/** A row without the column "constructor" must not show what it inherits. */
export const cellOf = (row: Row, column: string) =>
  Object.hasOwn(row, column) ? row[column] : undefined;

export const textOf = (cell: unknown) =>
  typeof cell === 'string' ? cell : (JSON.stringify(cell) ?? '');

const fold = (text: string) => text.normalize().toLowerCase();

function toRow(item: unknown, index: number) {
  if (typeof item === 'object' && item !== null && !Array.isArray(item)) return item as Row;
  throw new Error(`Row ${index + 1} is not an object such as { "id": 1 }`);
}

function readRows(file: File, options: TaskOptions) {
  return map(/\.(jsonl|ndjson)$/i.test(file.name) ? jsonLines(file) : items(file), toRow, options);
}

/** Without a file, it makes a sample. */
export async function openTable(options: TaskOptions, file?: File): Promise<Table> {
  const [reading, indexing] = stages(options, [1, 1]);
  const rows = await (file ? readRows(file, reading) : map(Array(200_000), sampleRow, reading));

  const columns = new Set<string>();
  function indexRow(row: Row) {
    for (const column of Object.keys(row)) columns.add(column);
    return fold(Object.values(row).map(textOf).join('\n'));
  }
  const searchTexts = await map(rows, indexRow, indexing);
  return { name: file?.name ?? 'sample', columns: [...columns], rows, searchTexts };
}

const collator = new Intl.Collator(undefined, { numeric: true });

/** A number in quotes counts too. Other cells give Infinity, and so go last. */
function numberOf(cell: unknown) {
  const number = typeof cell === 'string' && cell.trim() ? Number(cell) : cell;
  return typeof number === 'number' && !Number.isNaN(number) ? number : Infinity;
}

const compareCells = (a: unknown, b: unknown) =>
  a === b ? 0 : numberOf(a) - numberOf(b) || collator.compare(textOf(a), textOf(b));

export async function findRows(options: TaskOptions, table: Table, query: Query) {
  const { column, isDescending } = query;
  const [searching, sorting] = stages(options, [1, column === undefined ? 0 : 9]);
  const text = fold(query.text.trim());
  let rows = await filter(table.rows, (_, at) => table.searchTexts[at]?.includes(text), searching);
  if (column !== undefined) {
    const sign = isDescending ? -1 : 1;
    const compare = (a: Row, b: Row) => sign * compareCells(cellOf(a, column), cellOf(b, column));
    rows = await sort(rows, compare, sorting);
  }
  return { ...query, table, rows };
}

export async function exportRows(options: TaskOptions, rows: Row[]) {
  const blob = await new Response(stringifyStream(rows, { ...options, indent: 2 })).blob();
  options.signal?.throwIfAborted(); // A cancel may come after the last byte.
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: 'rows.json' }).click();
  // The next export, or unmounting, frees the file.
  options.signal?.addEventListener('abort', () => URL.revokeObjectURL(href));
}
