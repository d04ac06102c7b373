import Papa from 'papaparse';
import { run } from 'slicewise/tasks';

export async function readCsv(file, signal) {
  const text = new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());
  const rows = [];
  let paused;
  Papa.parse(text, {
    header: true,
    skipEmptyLines: 'greedy',
    chunkSize: 50_000,
    step({ data, errors: [error] }) {
      if (error) throw new Error(`Row ${rows.length + 1}: ${error.message}`);
      rows.push(data);
    },
    chunk(_, parser) {
      parser.pause();
      paused = parser;
    },
    complete() {
      paused = undefined;
    },
  });
  while (paused) await run(paused.resume, { signal });
  return rows;
}
