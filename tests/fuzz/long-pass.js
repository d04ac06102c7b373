// `npm run fuzz`: fuzzes the core for five minutes, and keeps its corpus in build/fuzz/.
// Further arguments go to libFuzzer: `npm run fuzz -- -max_total_time=3600`.
// To replay a failure, run build/fuzz/core_fuzz with the file that the failure names.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { main, run } from '../../js/tools/shell.js';
import { buildFuzzer, folder } from './fuzzer.js';

await main(() => {
  const [program, ...flags] = buildFuzzer();
  const corpus = join(folder, 'corpus');
  mkdirSync(corpus, { recursive: true });
  const args = [...flags, '-max_total_time=300', ...process.argv.slice(2), corpus];
  run(program, args, { stdio: 'inherit' });
});
