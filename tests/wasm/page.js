// Runs in the page, for the suite and for the benchmark.
import { configure } from 'slicewise/tasks';
import { instantiate } from 'slicewise/wasm';

export { watchBlocks } from '../bench/blocks.js';
export { digest, picture, raceWithRenders, useCountingClock } from '../c-libraries/page.js';
export { compare } from './random.js';
export { soak } from './soak.js';
export * as works from './works.js';
export { configure, instantiate };

export const bytesOf = async (file) => (await fetch(file)).arrayBuffer();

/** Starts a program that Emscripten has built for the suite. */
export async function loadProgram(name) {
  const { default: createProgram } = await import(`${location.origin}/${name}.js`);
  let wasm;
  const program = await createProgram({
    async instantiateWasm(imports, receive) {
      wasm = await instantiate(fetch(`${name}.wasm`), imports);
      receive(wasm.instance, wasm.module);
    },
  });
  return { wasm, program };
}

/** `call` for an export that runs in one go. */
const callDirectly = ({ module, instance }) => ({
  module,
  instance,
  call: async (target, args) => (instance.exports[target] ?? target)(...args),
});

/** A loader that compiles its file only once. */
function loader(load) {
  let module;
  return async (file, imports) => {
    const loaded = await load(module ?? (await bytesOf(file)), imports);
    module = loaded.module;
    return loaded;
  };
}

async function original(source, imports) {
  const module = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
  return callDirectly({ module, instance: await WebAssembly.instantiate(module, imports) });
}

/** The ways to run a module. Each makes a `load` for a work. */
export const sides = {
  original: () => loader(original),
  direct: () => loader((...args) => instantiate(...args).then(callDirectly)),
  job: () => loader(instantiate),
};
