// `npm run fuzz`: fuzzes the core for five minutes, and keeps its corpus in build/fuzz/.
// Further arguments go to libFuzzer: `npm run fuzz -- -max_total_time=3600`.
// To replay a failure, run build/sanitize/core_fuzz with the file that the failure names.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { main, root, run } from '../../js/tools/shell.js';
import { buildPreset } from '../../js/tools/toolchains.js';

await main(() => {
  buildPreset('sanitize', ['core_fuzz']);
  const listing = run('ctest', ['--preset', 'sanitize', '-R', '^fuzz$', '--show-only=json-v1']);
  const [program, ...shortPass] = JSON.parse(listing).tests[0].command;
  const corpus = join(root, 'build/fuzz/corpus');
  mkdirSync(corpus, { recursive: true });
  // A later flag overrides an earlier one.
  const longPass = ['-seed=0', '-runs=-1', '-max_total_time=300', ...process.argv.slice(2)];
  run(program, [...shortPass, ...longPass, corpus], { stdio: 'inherit' });
});
