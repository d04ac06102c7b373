import { yieldIfNeeded } from 'slicewise/tasks';

async function parseLines(response) {
  const records = [];
  for (const line of (await response.text()).split('\n')) {
    await yieldIfNeeded({ priority: 'low' });
    records.push(JSON.parse(line));
  }
  return records;
}

const records = await parseLines(new Response('{"id":1}\n{"id":2}'));
console.log(records.length); // 2
