import { forEach } from 'slicewise/tasks';

const rows = Array(100).fill('row');
const signal = AbortSignal.timeout(22);
let done = 0;

function addRow() {
  work(1);
  done++;
}

try {
  await forEach(rows, addRow, { signal });
} catch (error) {
  log(error.name, 'after', done, 'rows');
}
