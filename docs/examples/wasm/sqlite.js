import { instantiate } from 'slicewise/wasm';
import initSqlJs from 'sql.js';

let wasm;
const SQL = await initSqlJs({
  async instantiateWasm(imports, receive) {
    wasm = await instantiate(fetch('sql-wasm-browser.wasm'), imports);
    receive(wasm.instance, wasm.module);
  },
});

const database = new SQL.Database();
const query = SQL.stringToNewUTF8(`CREATE TABLE numbers AS
  WITH counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter LIMIT 1e6)
  SELECT n FROM counter`);
const status = await wasm.call(SQL._sqlite3_exec, [database.db, query, 0, 0, 0]);
SQL._free(query);
database.handleError(status);
console.log(database.exec('SELECT max(n) FROM numbers')[0].values[0][0]); // 1000000
