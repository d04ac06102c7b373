import { instantiate } from 'slicewise/wasm';

const imports = {};
const { module, call } = await instantiate(fetch('fibonacci.wasm'), imports);

const signal = AbortSignal.timeout(100);
await call('fibonacci', [90], { signal, priority: 'low' }).catch((error) => {
  console.log(error.name); // TimeoutError
});

const fresh = await instantiate(module, imports);
console.log(await fresh.call('fibonacci', [30])); // 832040
