// What an update costs in a long row of siblings, counted in the nodes that its render visits.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { IdleLane } from 'slicewise/lanes';
import { virtualLanes } from './lanes/setup.js';

const COUNT = 10_000;

for (const [others, { idle, alsoSync }] of Object.entries({
  'the first and the last wait in another lane': { idle: (row) => [row[0], row.at(-1)] },
  'all wait in another lane': { idle: (row) => row },
  'the first is updated too': { idle: () => [], alsoSync: true },
})) {
  test(`a Sync update of each sibling visits only what it changes, while ${others}`, () => {
    let visits = 0;
    const lanes = virtualLanes(({ type }) => type === 'visit' && visits++);
    const root = lanes.createRoot();
    const [first, ...row] = lanes.flushSync(() =>
      Array.from({ length: COUNT + 1 }, () => root.add({ state: 0 })),
    );
    const waiting = idle(row);
    for (const node of waiting) node.update((count) => count + 10, IdleLane);

    for (const node of row) {
      visits = 0;
      lanes.flushSync(() => {
        node.update((count) => count + 1);
        if (alsoSync) first.update(null);
      });
      assert.deepEqual([visits, node.state], [alsoSync ? 3 : 2, 1]);
    }
    lanes.settle();
    assert.equal(row.filter((node) => node.state === 11).length, waiting.length);
  });
}
