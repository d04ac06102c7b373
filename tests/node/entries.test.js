// Whatever an app imports from `scheduler`, however it spells it, is there.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { entries } from '../support/entries.js';

const require = createRequire(import.meta.url);
const names = (entry) => Object.keys(entry).sort();

/** The peer's postTask adapter reads `window` when it loads. */
function requirePeer(path) {
  globalThis.window = globalThis;
  try {
    return require(`scheduler${path}`);
  } finally {
    delete globalThis.window;
  }
}

const SPELLINGS = [
  ['', '/index', '/index.js'],
  ['/unstable_mock', '/unstable_mock.js'],
  ['/unstable_post_task', '/unstable_post_task.js'],
];

for (const [path, ...others] of SPELLINGS) {
  test(`slicewise${path} has the exports of scheduler${path}, in every spelling`, async () => {
    const [ours, peer] = [require(`slicewise${path}`), requirePeer(path)];
    assert.deepEqual(names(ours), names(peer));
    for (const [name, value] of Object.entries(peer)) {
      if (typeof value === 'function') assert.equal(typeof ours[name], 'function', name);
      else assert.equal(ours[name], value, name);
    }
    for (const other of others) {
      assert.equal(requirePeer(other), peer);
      assert.equal(require(`slicewise${other}`), ours);
      assert.equal(await import(`slicewise${other}`), await import(`slicewise${path}`));
    }
  });
}

test('named imports, the default import and require give the same things', async () => {
  for (const entry of entries()) {
    const { default: whole, ...named } = await import(entry);
    assert.equal(whole, require(entry), entry);
    assert.deepEqual(named, { ...whole }, entry);
  }
});

test('package.json can be required', () => {
  assert.equal(require('slicewise/package.json').name, 'slicewise');
});

test('the main entry, the mock and the postTask entry each have their own queue', () => {
  for (const [path] of SPELLINGS) {
    const scheduler = require(`slicewise${path}`);
    const task = scheduler.unstable_scheduleCallback(3, () => {});
    scheduler.unstable_cancelCallback(task);
    assert.equal(task.id, 1);
  }
});

test('where there is no postTask, that entry runs on the usual host', async () => {
  const { unstable_scheduleCallback } = require('slicewise/unstable_post_task');
  assert.equal(await new Promise((resolve) => unstable_scheduleCallback(1, resolve)), true);
});
