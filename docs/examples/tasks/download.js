import { jsonLines } from 'slicewise/json';
import { filter } from 'slicewise/tasks';

// The response has one JSON record on each line, and only the matches stay in memory.
const text = '{"city":"Zürich"}\n{"city":"Bern"}\n'.repeat(10_000);
const url = URL.createObjectURL(new Blob([text]));
const signal = AbortSignal.timeout(60_000);

const records = jsonLines(fetch(url, { signal }));
const found = await filter(records, ({ city }) => city.startsWith('Z'), { signal });
console.log(found.length, found[0].city); // 10000 Zürich
