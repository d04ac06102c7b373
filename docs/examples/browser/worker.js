import { expose } from 'comlink';
import { filter, latest } from 'slicewise/tasks';

const rows = Array.from({ length: 500_000 }, (_, id) => `order ${id}`);

expose(latest((signal, text) => filter(rows, (row) => row.includes(text), { signal })));
