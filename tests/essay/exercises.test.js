import assert from 'node:assert/strict';
import { after, afterEach, describe } from 'node:test';
import { launch } from '../support/browser.js';
import { openEssay } from '../support/essay.js';
import { exerciseTests } from './any-browser/exercises.js';

const pages = {};
for (const name of ['chromium', 'firefox']) {
  const browser = await launch(name);
  after(() => browser.close());
  pages[name] = await openEssay(browser);
}

for (const [name, page] of Object.entries(pages)) {
  describe(`in ${name}`, () => {
    afterEach(() => assert.deepEqual(page.problems.splice(0), []));
    exerciseTests(page);
  });
}
