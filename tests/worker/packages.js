// A worker that serves unmodified packages through their ordinary functions.
import brotli from 'brotli-wasm';
import { diffLines } from 'diff';
import { marked } from 'marked';
import { serve } from 'slicewise/worker';
import initSqlJs from 'sql.js';

const { compress, decompress } = await brotli;
const database = new (await initSqlJs()).Database();

serve({
  diffLines,
  lexer: marked.lexer,
  compress,
  decompress,
  exec(sql) {
    this.onProgress(1);
    return database.exec(sql);
  },
});
