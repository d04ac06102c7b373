import { forEach, sort } from 'slicewise/tasks';
import { startTrace, summarize } from 'slicewise/trace';

const words = Array.from({ length: 100_000 }, (_, id) => `word ${id}`);

const trace = startTrace();
await forEach(words, (word) => word.normalize(), { name: 'normalize' });
await sort(words);

const rows = summarize(trace.stop()); // For console.table, or to send to a server.
console.log(rows.map((row) => row.name).sort()); // [ 'normalize', 'sort' ]
