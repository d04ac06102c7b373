// The reader's place on the page, through loads and reloads.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { serve } from '../../js/tools/serve.js';
import { root } from '../../js/tools/shell.js';
import { launch, openPage } from '../support/browser.js';
import { drawn, idle, openEssay, press, sharedBrowser, texts } from '../support/essay.js';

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

test('an address inside a fold opens it, on a load and later, and a reload keeps it open', async () => {
  const isShown = (id) => page.$eval(`#${id} p`, (text) => text.checkVisibility());
  const page = await openEssay(browser, { url: `${server.url}#exercise-pop`, folded: true });
  await assertAt(page, '.fold:has(#exercise-pop)', 0);
  assert.deepEqual([await isShown('exercise-pop'), await isShown('deciding')], [true, false]);

  const ids = ['report', 'push', 'work-loop', 'updates'].map((name) => `exercise-${name}`);
  for (const id of [...ids, 'deciding']) {
    await page.evaluate((hash) => location.assign(hash), `#${id}`);
    await settled(page);
    assert.ok(await isShown(id), id);
    const top = await topOf(page, `#${id}`);
    assert.ok(Math.abs(top) < 60, `${id} is at ${top}`);
  }

  await page.$eval('#exercise-push form', (form) => form.scrollIntoView());
  await page.reload();
  await assertAt(page, '#exercise-push form', 0);
  await page.close();
});

for (const name of ['chromium', 'firefox']) {
  test(`in ${name}, Back from a link that opened a fold leads to the link’s question`, async (t) => {
    const own = await launch(name);
    t.after(() => own.close());
    const page = await openEssay(own, { url: server.url, folded: true });
    const question = '.question[name="host"]';
    await settled(page);
    await page.click(`${question} [data-right]`);
    const top = await topOf(page, question);
    await page.click(`${question} a`);
    await assertAt(page, '#four-ways[open]', 0);
    await page.evaluate(() => history.back());
    await assertAt(page, question, top);
  });
}

test('the signposts of the short path lead through the sections that the contents mark', async () => {
  const page = await openEssay(browser, { folded: true });
  const hashes = (selector) => page.$$eval(selector, (links) => links.map(({ hash }) => hash));
  const marked = await hashes('.contents [data-short-path] a');
  assert.equal(marked.length, 5);
  assert.deepEqual((await hashes('.short-path a')).slice(0, 5), marked);
  const takeaways = await texts(page, '.takeaway');
  assert.deepEqual(await texts(page, '.recap dd'), takeaways.slice(0, 9));
  await page.close();
});

test('beside the contents, the text stays still when a figure above it grows', async () => {
  const page = await openEssay(browser, { folded: true });
  for (const scope of ['#slicing', '#chain', '#playground', '#c-program']) {
    await page.$eval('#benchmark h2', (heading) => heading.scrollIntoView());
    await settled(page);
    await page.$eval(`${scope} button.primary`, (button) => button.click());
    await page.waitForSelector(`${scope} .timeline`);
    await idle(page);
    await settled(page);
    assert.ok(Math.abs(await topOf(page, '#benchmark h2')) <= 2, scope);
  }
  await page.close();
});

test('in a low window, the contents show the section that is being read, and reach their end', async () => {
  const page = await openEssay(browser, { height: 450, folded: true });
  for (const id of ['use-it', 'lanes', 'slicing']) {
    await page.$eval(`#${id} h2`, (heading) => heading.scrollIntoView());
    const link = await page.waitForSelector(`.contents [href="#${id}"][aria-current="true"]`);
    assert.ok(await link.isIntersectingViewport({ threshold: 0.99 }), id);
  }
  await page.close();
});
