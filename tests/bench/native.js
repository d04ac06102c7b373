import { join } from 'node:path';
import { run } from '../../js/tools/shell.js';
import { buildPreset } from '../../js/tools/toolchains.js';
import { summarise } from './measure.js';

export function native() {
  const output = run(join(buildPreset('native', ['native_bench']), 'native_bench'), []);
  return output
    .trim()
    .split('\n')
    .map((line) => {
      const [queued, tasks, ...samples] = line.split(' ');
      return { queued: Number(queued), tasks, ...summarise(samples.map(Number)) };
    });
}
