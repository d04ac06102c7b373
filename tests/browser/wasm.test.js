// Pausing and stopping wasm in Chromium. The suite `wasm` has the other browsers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launch, openPage } from '../support/browser.js';
import { scenariosScript, testScenarios } from '../support/wasm/play.js';

test('slicewise/wasm in Chromium', async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  const page = await openPage(browser);
  await page.addScriptTag({ content: await scenariosScript() });
  await testScenarios(t, 'WITH_JSPI', (...which) => page.evaluate((args) => play(...args), which));
  assert.deepEqual(page.problems, []);
});
