import { wrap } from 'comlink';

export const search = wrap(new Worker(new URL('worker.js', import.meta.url), { type: 'module' }));
