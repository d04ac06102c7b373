import { run } from 'slicewise/tasks';

function saveRange(database, rows) {
  const transaction = database.transaction('rows', 'readwrite');
  for (const row of rows) transaction.objectStore('rows').put(row);
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

export async function saveAll(database, rows, signal) {
  for (let start = 0; start < rows.length; start += 100) {
    await run(() => saveRange(database, rows.slice(start, start + 100)), { signal });
  }
}
