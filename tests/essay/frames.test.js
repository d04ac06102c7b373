// The experiment on frames. How many there are depends on the machine, so the benchmark checks that.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, idle, outputs, press, sharedEssay, texts } from '../support/essay.js';

/** Runs in the page: notes the name of each function that asks for a frame. */
function watchFrames() {
  const request = requestAnimationFrame;
  window.requesters = new Set();
  window.requestAnimationFrame = (callback) => {
    window.requesters.add(callback.name);
    return request(callback);
  };
}

const page = await sharedEssay({ first: [watchFrames] });
await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);

test('each run reports the frames that it drew, and only one has the queue watch them', async () => {
  const requesters = [];
  for (const [index, setting] of ['off', 'on'].entries()) {
    await page.evaluate(() => window.requesters.clear());
    await press(page, '#frames', `Run with keepFrames ${setting}`);
    requesters.push(await page.evaluate(() => window.requesters.size));

    const result = (await outputs(page, '#frames'))[index];
    assert.match(result, /^\d+ frames a second Longest gap \d+ ms\. [1-9][\d,]* orders done\.$/);
    const lines = await page.$$eval('.frame-counts path', (paths) =>
      paths.map((path) => path.getAttribute('d')?.match(/M/g).length),
    );
    assert.ok(Number.parseInt(result, 10) <= Math.round(lines[index] / 3));
  }
  assert.equal(requesters[1], requesters[0] + 1);
});

test('a stopped run leaves both earlier results', async () => {
  const before = await outputs(page, '#frames');
  assert.equal(before.length, 2);
  await (await button(page, '#frames', 'Run with keepFrames off')).click();
  await page.waitForSelector('#frames .run-bar');
  await page.keyboard.press('Escape');
  await idle(page);
  assert.equal((await texts(page, '#frames .stopped')).length, 1);
  assert.deepEqual(await outputs(page, '#frames'), before);
});
