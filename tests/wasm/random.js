// Runs in the page: calls every export of a random module, as it was and as it is rewritten.
import { instantiate } from 'slicewise/wasm';

function show(value) {
  if (Array.isArray(value)) return value.map(show).join();
  if (value instanceof Error) return `${value.name} ${value.message}`;
  return Object(value) === value ? typeof value : String(value);
}

function hashOf({ buffer }) {
  const words = new Int32Array(buffer, 0, Math.min(16384, buffer.byteLength / 4));
  return words.reduce((hash, word) => (Math.imul(hash, 31) + word) | 0, 0);
}

function loggingImports(seen) {
  const logger =
    (name) =>
    (...args) => {
      seen.push(`${name} ${show(args)}`);
      if (name === 'throw') throw new Error('thrown by the import');
      return name === 'table-get' ? null : '0';
    };
  const functions = new Proxy({}, { get: (_, name) => logger(name) });
  return new Proxy({}, { get: () => functions });
}

/** Everything that can be seen of the calls of these exports. */
async function observe(load, names) {
  const seen = [];
  let loaded;
  for (const name of names) {
    loaded ??= await load(loggingImports(seen));
    const { exports } = loaded.instance;
    try {
      // A string converts to every kind of number, an i64 too.
      seen.push(
        `${name} gave ${show(await loaded.call(name, Array(exports[name].length).fill('7')))}`,
      );
    } catch (error) {
      seen.push(`${name} threw ${show(error)}`);
      if (error instanceof WebAssembly.RuntimeError) loaded = undefined;
    }
    seen.push(
      ...Object.values(exports)
        .filter((each) => each.buffer)
        .map(hashOf),
    );
  }
  return seen;
}

export async function compare(file) {
  let source = await (await fetch(file)).arrayBuffer();
  const module = await WebAssembly.compile(source);
  async function loadOriginal(imports) {
    const instance = await WebAssembly.instantiate(module, imports);
    return { instance, call: (name, args) => instance.exports[name](...args) };
  }
  async function loadRewritten(imports) {
    const loaded = await instantiate(source, imports);
    source = loaded.module;
    return loaded;
  }

  const all = WebAssembly.Module.exports(module)
    .filter(({ kind }) => kind === 'function')
    .map(({ name }) => name);
  // Some have types that JavaScript cannot pass, such as v128.
  const trial = (await observe(loadOriginal, all)).join('\n');
  const names = all.filter((name) => !trial.includes(`${name} threw TypeError`));
  return {
    original: await observe(loadOriginal, names),
    rewritten: await observe(loadRewritten, names),
  };
}
