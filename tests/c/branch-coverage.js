// Lists the branches that were not taken, and fails if too few were:
// node branch-coverage.js LEAST_PERCENT file.gcda...
import { relative } from 'node:path';
import { root, run } from '../../js/tools/shell.js';

const [leastPercent, ...counts] = process.argv.slice(2);
const files = run('gcov', ['--branch-probabilities', '--json-format', '--stdout', ...counts])
  .trim()
  .split('\n')
  .flatMap((report) => JSON.parse(report).files);

// By place in the source, so that an inline function's copies count as one.
const taken = new Map();
for (const { file, lines } of files) {
  for (const { line_number, branches } of lines) {
    for (const [index, { count }] of branches.entries()) {
      const branch = `${relative(root, file)}:${line_number}, branch ${index}`;
      taken.set(branch, taken.get(branch) || count > 0);
    }
  }
}

const missed = [...taken.keys()].filter((branch) => !taken.get(branch));
const covered = taken.size - missed.length;
console.log([`${covered} of ${taken.size} branches`, ...missed].join('\n  missed: '));
process.exitCode = (100 * covered) / taken.size >= Number(leastPercent) ? 0 : 1;
