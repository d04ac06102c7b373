import initSqlite from '@sqlite.org/sqlite-wasm';
import { instantiate } from 'slicewise/wasm';

let wasm;
const sqlite = await new Promise((resolve, reject) => {
  async function load(imports, receive) {
    wasm = await instantiate(fetch('sqlite3.wasm'), imports);
    receive(wasm.instance, wasm.module);
  }
  initSqlite({ instantiateWasm: (...args) => load(...args).catch(reject) }).then(resolve, reject);
});

const db = new sqlite.oo1.DB();
let stops = false;
sqlite.capi.sqlite3_progress_handler(db, 1000, () => Number(stops), 0);
const onAbort = () => (stops = true);

async function executeNow(sql, options) {
  const text = sqlite.wasm.allocCString(sql);
  try {
    const args = [db.pointer, text, 0, 0, 0];
    db.checkRc(await wasm.call('sqlite3_exec', args, { ...options, onAbort }));
  } finally {
    stops = false;
    if (wasm.isUsable()) sqlite.wasm.dealloc(text);
  }
}

let latest;
export const execute = (...args) =>
  (latest = Promise.allSettled([latest]).then(() => executeNow(...args)));

await execute('CREATE TABLE t AS SELECT 1');
const endless = 'INSERT INTO t WITH c AS (SELECT 1 UNION ALL SELECT 1 FROM c) SELECT * FROM c';
await execute(endless, { timeLimit: 100 }).catch((error) => {
  console.log(error.name); // TimeoutError
});
console.log(db.selectValue('SELECT count(*) FROM t')); // 1
