// Opens the built page, and uses it as a reader does.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, afterEach } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../../js/tools/shell.js';
import { launch, openPage } from './browser.js';

/** The address that a double-click opens. */
export const essayUrl = pathToFileURL(join(root, 'build/page/index.html')).href;

const POLL = { polling: 25 };

/** Waits until every experiment has been drawn. */
export function drawn(page) {
  return page.waitForFunction(() => !document.querySelector('main [data-experiment]:empty'), POLL);
}

/** Runs in a page, before its scripts: opens every aside and exercise, as a thorough reader does. */
export function openFolds() {
  addEventListener('DOMContentLoaded', () => {
    for (const fold of document.querySelectorAll('.fold')) fold.open = true;
  });
}

/**
 * Opens the page in a new tab, and waits for its experiments. The functions in `first` run in the
 * tab ahead of the page's scripts. Its folds are open, unless it is to be `folded`. See `openPage`
 * for `problems`.
 */
export async function openEssay(browser, options = {}) {
  const { url = essayUrl, width = 1280, height = 900, first = [], prepare, folded } = options;
  const page = await openPage(browser);
  await page.setViewport({ width, height });
  for (const script of first) await page.evaluateOnNewDocument(script);
  if (!folded) await page.evaluateOnNewDocument(openFolds);
  await prepare?.(page);
  await page.goto(url);
  await drawn(page);
  return page;
}

/** A Chromium that closes after the file's tests. */
export async function sharedBrowser() {
  const browser = await launch();
  after(() => browser.close());
  return browser;
}

/** One tab for all of a file's tests, each of which must leave no error on the page. */
export async function sharedEssay(options) {
  const page = await openEssay(await sharedBrowser(), options);
  afterEach(() => assert.deepEqual(page.problems.splice(0), []));
  return page;
}

/** Waits until no timed run is under way. */
export function idle(page) {
  return page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'), POLL);
}

/** The button under `scope`, such as '#chain', whose text or aria-label is exactly `label`. */
export async function button(page, scope, label) {
  const handle = await page.evaluateHandle(
    (selector, name) =>
      [...document.querySelectorAll(`${selector} button`)].find(
        (each) => (each.getAttribute('aria-label') ?? each.textContent.trim()) === name,
      ),
    scope,
    label,
  );
  if (!handle.asElement()) throw new Error(`${scope} has no button "${label}"`);
  return handle;
}

/** Clicks a button, and waits for the run that it starts, if any. */
export async function press(page, scope, label) {
  await (await button(page, scope, label)).click();
  await idle(page);
}

/** The texts of the elements that match. */
export function texts(page, selector) {
  return page.$$eval(selector, (elements) => elements.map((each) => each.textContent.trim()));
}

/** The results under `scope`: the texts of its `<output>`s that are not empty. */
export async function outputs(page, scope) {
  return (await texts(page, `${scope} output`)).filter(Boolean);
}

/** Types over the field under `scope` that has this label. */
export async function fill(page, scope, label, text) {
  const field = await page.evaluateHandle(
    (selector, name) =>
      [...document.querySelectorAll(`${selector} label`)].find(
        (each) => each.textContent.trim() === name,
      ).control,
    scope,
    label,
  );
  await field.evaluate((input) => {
    input.focus();
    input.select();
  });
  await page.keyboard.press('Backspace');
  await page.keyboard.type(text);
}

/** Waits until the text of the first element that matches fits a pattern. */
export async function untilText(page, selector, pattern) {
  const fits = (css, source) =>
    new RegExp(source).test(document.querySelector(css)?.textContent ?? '');
  await page.waitForFunction(fits, POLL, selector, pattern.source);
}

/** The name of the file that the first timeline under `scope` saves, and the bars in that file. */
export async function downloadTrace(page, scope) {
  const { name, json } = await (await button(page, scope, 'Download trace')).evaluate(
    async (element) => {
      const { createObjectURL } = URL;
      let file;
      let name;
      URL.createObjectURL = (blob) => {
        file = blob;
        return createObjectURL(blob);
      };
      HTMLAnchorElement.prototype.click = function save() {
        name = this.download;
      };
      element.click();
      URL.createObjectURL = createObjectURL;
      delete HTMLAnchorElement.prototype.click;
      return { name, json: await file.text() };
    },
  );
  return { name, events: JSON.parse(json).traceEvents.filter((event) => event.ph !== 'M') };
}
