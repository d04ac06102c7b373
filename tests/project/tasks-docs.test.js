// Each example of docs/tasks.md is a file that runs, and prints what its comments say.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { npmBin, root, run } from '../../js/tools/shell.js';

const folder = join(root, 'docs/examples/tasks');
const examples = readdirSync(folder).map((name) => ({
  name,
  source: readFileSync(join(folder, name), 'utf8'),
}));

test('the page shows exactly the examples', () => {
  const page = readFileSync(join(root, 'docs/tasks.md'), 'utf8');
  const shown = [...page.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  assert.deepEqual(shown.sort(), examples.map(({ source }) => source).sort());
});

for (const { name, source } of examples) {
  test(`${name} prints what it says, and exits`, () => {
    const [, expected] = source.match(/console\.log\(.*; \/\/ (.*\n)/);
    assert.equal(run(process.execPath, [join(folder, name)], { timeout: 60_000 }), expected);
  });
}

test('the types follow the work', () => {
  const flags = ['--ignoreConfig', '--noEmit', '--strict', '--module', 'nodenext', '--types', ''];
  run(npmBin('tsc'), [...flags, 'tests/project/fixtures/tasks-types.ts']);
});
