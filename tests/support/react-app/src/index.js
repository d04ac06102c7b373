import { loaded } from './entries.js';
import { renderTransition } from './page.js';

function runWorker() {
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(`In the worker: ${message}`));
  });
}

window.loaded = loaded;
window.result = renderTransition().then(async (page) => ({ page, worker: await runWorker() }));
