// Runs a WASI program: node run-wasi.js program.wasm
import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { WASI } from 'node:wasi';

// Node's fast WASI calls crash in large memories: https://github.com/nodejs/node/issues/46777
setFlagsFromString('--no-turbo-fast-api-calls');

const wasi = new WASI({ version: 'preview1', args: process.argv.slice(2) });
const { instance } = await WebAssembly.instantiate(
  readFileSync(process.argv[2]),
  wasi.getImportObject(),
);
process.exitCode = wasi.start(instance);
