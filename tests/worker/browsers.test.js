import { after, before, describe } from 'node:test';
import { launch, openPage } from '../support/browser.js';
import { workerTests } from './suite.js';

for (const name of ['chromium', 'firefox']) {
  describe(name, () => {
    let browser;
    let page;
    before(async () => {
      browser = await launch(name);
      page = await openPage(browser);
    });
    after(() => browser?.close());
    workerTests(() => page);
  });
}
