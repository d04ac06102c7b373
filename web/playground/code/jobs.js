import { forEach } from 'slicewise/tasks';

const rows = Array(20).fill('row');
const index = () => work(1);
const search = () => work(1);

// The index starts first, at a low priority.
const indexing = forEach(rows, index, { priority: 'low' });

// Give the search 'low' too, and the two take turns.
setTimeout(async function key() {
  await forEach(rows, search, { priority: 'normal' });
  log('the search is done');
}, 8);

await indexing;
log('the index is done');
