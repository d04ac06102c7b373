// The reader's place on the page, through loads and reloads.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { serve } from '../../js/tools/serve.js';
import { root } from '../../js/tools/shell.js';
import { openPage } from '../support/browser.js';
import { drawn, press, sharedBrowser } from '../support/essay.js';

const browser = await sharedBrowser();
const server = await serve(join(root, 'build/page'));
after(() => server.close());

const topOf = (page, selector) =>
  page.$eval(selector, (element) => Math.round(element.getBoundingClientRect().top));

/** Waits for the figures and the typefaces, and for the frames in which the page answers them. */
async function settled(page) {
  await drawn(page);
  await page.evaluate(async () => {
    await document.fonts.ready;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
}

async function assertAt(page, selector, top) {
  await settled(page);
  const isThere = (css, wanted) =>
    Math.abs(document.querySelector(css).getBoundingClientRect().top - wanted) <= 2;
  await page.waitForFunction(isThere, {}, selector, top).catch(async () => {
    assert.fail(`${selector} is at ${await topOf(page, selector)}, and should be at ${top}`);
  });
}

test('an address opens at its section, and a reload comes back to where the reader is', async () => {
  const page = await openPage(browser, `${server.url}#react`);
  await assertAt(page, '#react', 0);
  await page.reload();
  await assertAt(page, '#react', 0);

  // The results make the page longer above the reader, and are gone after the reload.
  await press(page, '#react', 'Start a transition');
  await page.$eval('#benchmark h2', (heading) => heading.scrollIntoView());
  await page.reload();
  await assertAt(page, '#benchmark h2', 0);

  await page.click('#questions [data-right]');
  const link = await page.$('#questions .answer a');
  await link.scrollIntoView();
  const top = await topOf(page, '#questions');
  await link.click();
  await assertAt(page, '#slicing', 0);
  await page.goBack();
  await assertAt(page, '#questions', top);
  assert.deepEqual(page.problems, []);
  await page.close();
});

test('slow typefaces do not pull back a reader who has scrolled on', async () => {
  const page = await openPage(browser);
  const typefaces = [];
  await page.setCacheEnabled(false);
  await page.setRequestInterception(true);
  let slow = true;
  page.on('request', (request) => {
    if (slow && request.resourceType() === 'font') typefaces.push(request);
    else request.continue();
  });
  await page.goto(`${server.url}#deadlines`, { waitUntil: 'domcontentloaded' });
  await drawn(page);
  await page.waitForFunction(
    () => Math.abs(document.querySelector('#deadlines').getBoundingClientRect().top) < 2,
  );

  await page.mouse.wheel({ deltaY: 1500 });
  await page.waitForFunction(
    () => document.querySelector('#deadlines').getBoundingClientRect().top < -1400,
  );
  slow = false;
  assert.notDeepEqual(typefaces, []);
  for (const request of typefaces) await request.continue();
  await settled(page);
  assert.ok((await topOf(page, '#deadlines')) < -1000);
  await page.close();
});
