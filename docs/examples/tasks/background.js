import { forEach, JobController } from 'slicewise/tasks';

const notes = Array.from({ length: 100_000 }, (_, id) => `note ${id} on topic${id % 50}`);
const index = new Map();

function addToIndex(note) {
  for (const word of note.split(' ')) {
    if (!index.has(word)) index.set(word, []);
    index.get(word).push(note);
  }
}

const controller = new JobController({ priority: 'background' });
const indexing = forEach(notes, addToIndex, { signal: controller.signal });

async function find(word) {
  controller.setPriority('user-blocking'); // Now the user waits for the index.
  await indexing;
  return index.get(word) ?? [];
}

console.log((await find('topic7')).length); // 2000
