import { pool } from 'slicewise/worker';

const text = pool(() => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }));

export const compare = (a, b, signal) => text.call('diffLines', [a, b], { signal });
