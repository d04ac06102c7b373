import { forEachRange } from 'slicewise/tasks';

export function saveAll(database, rows, signal) {
  function saveRange(start, end) {
    const transaction = database.transaction('rows', 'readwrite');
    for (const row of rows.slice(start, end)) transaction.objectStore('rows').put(row);
    return new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }
  return forEachRange(rows.length, saveRange, { size: 100, signal });
}
