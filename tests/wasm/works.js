// Long work in modules that know nothing of Slicewise. `load(file, imports)` gives an `instance`
// and a `call`. Each work resolves to a function that does it once, and gives the result.
import { File, OpenFile, WASI } from '@bjorn3/browser_wasi_shim';
import { picture, sql, text } from '../c-libraries/page.js';

/** `size` is the number of rows, in thousands. The result is a sum. */
export async function sqlite(load, size = 100, query = sql(size * 1000)) {
  // The script starts only one instance, so each side runs it anew.
  const glue = await (await fetch('sql-wasm-browser.js')).text();
  const initSqlJs = new Function(`${glue}; return initSqlJs;`)();
  let call;
  const SQL = await initSqlJs({
    async instantiateWasm(imports, receive) {
      const loaded = await load('sql-wasm-browser.wasm', imports);
      call = loaded.call;
      receive(loaded.instance, loaded.module);
    },
  });
  const script = query.replace('SELECT sum', 'CREATE TABLE result AS SELECT sum');
  return async (options) => {
    const database = new SQL.Database();
    const address = SQL.stringToNewUTF8(script);
    await call(SQL._sqlite3_exec, [database.db, address, 0, 0, 0], options);
    const [{ values }] = database.exec('SELECT * FROM result');
    SQL._free(address);
    database.close();
    return `${values}`;
  };
}

/** `size` is that of the text, in kilobytes. The quality is the package's default, 11. */
export async function brotli(load, size = 150) {
  const input = text(size * 1000);
  // wasm-bindgen passes JavaScript values as handles. The only one here is that of the options.
  const wbg = new Proxy(
    { __wbindgen_is_undefined: () => true },
    {
      get: (known, name) =>
        known[name] ??
        (() => {
          throw new Error(`${name} was called`);
        }),
    },
  );
  const { instance, call } = await load('brotli_wasm_bg.wasm', { wbg });
  const { memory, __wbindgen_malloc: allocate, __wbindgen_free: free } = instance.exports;
  const answer = allocate(16);
  return async (options) => {
    const address = allocate(input.length);
    new Uint8Array(memory.buffer).set(input, address);
    await call('compress', [answer, address, input.length, 0], options);
    const [start, length] = new Uint32Array(memory.buffer, answer, 2);
    const output = new Uint8Array(memory.buffer, start, length).slice();
    free(start, length);
    return output;
  };
}

/** `size` is the picture's width. A command runs once, so each time takes a fresh instance. */
export async function png(load, size = 2400, given) {
  const file = given ?? (await picture('png', size, (size * 2) / 3)).file;
  return async (options) => {
    const [input, output] = [new File(file), new File([])];
    const wasi = new WASI(
      ['decode'],
      [],
      [input, output].map((each) => new OpenFile(each)),
      { debug: false },
    );
    const { instance, call } = await load('decode.wasm', {
      wasi_snapshot_preview1: wasi.wasiImport,
    });
    wasi.initialize(instance);
    await call('_start', [], options);
    return output.data;
  };
}
