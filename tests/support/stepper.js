// Drives the page's stepped figures, which run on a virtual clock.
import assert from 'node:assert/strict';

/**
 * Presses buttons by their text or aria-label. It is quicker than the mouse and scrolls nothing, and
 * no timer of the page fires between the presses.
 */
export function pressAll(page, scope, labels) {
  return page.evaluate(
    async (selector, names) => {
      for (const name of names) {
        const found = [...document.querySelectorAll(`${selector} button`)].find(
          (each) => (each.getAttribute('aria-label') ?? each.textContent.trim()) === name,
        );
        if (!found) throw new Error(`${selector} has no button "${name}"`);
        found.click();
        await null; // React renders a click in a microtask
      }
    },
    scope,
    labels,
  );
}

/** The caption of the step that is shown, with plain spaces. */
export const caption = (page, scope) =>
  page.$eval(`${scope} .stepper-caption`, (each) => each.textContent.replaceAll(/\s/g, ' '));

/** Presses Step until the caption has these words, or to the end. Returns the captions on the way. */
export async function stepUntil(page, scope, words) {
  const captions = await page.$eval(
    `${scope} .stepper`,
    async (stepper, wanted) => {
      const step = stepper.querySelector('button.primary');
      const seen = [];
      while (step.ariaDisabled !== 'true' && !(wanted && seen.at(-1)?.includes(wanted))) {
        step.click();
        await null;
        seen.push(stepper.querySelector('.stepper-caption').textContent.replaceAll(/\s/g, ' '));
      }
      return seen;
    },
    words,
  );
  if (words) {
    assert.ok(captions.at(-1)?.includes(words), `no step says "${words}":\n${captions.join('\n')}`);
  }
  return captions;
}

/** The edges of each match, in whole pixels from the window's corner. */
export const whereOnScreen = (page, selector) =>
  page.$$eval(selector, (elements) =>
    elements.map((each) => {
      const { top, bottom, left } = each.getBoundingClientRect();
      return { top: Math.round(top), bottom: Math.round(bottom), left: Math.round(left) };
    }),
  );

/** Fails unless the whole of the first match is in the window. */
export async function assertInView(page, selector) {
  const [{ top, bottom }] = await whereOnScreen(page, selector);
  const height = await page.evaluate(() => innerHeight);
  assert.ok(top >= 0 && bottom <= height, `${selector} is from ${top} to ${bottom}, of ${height}`);
}

/** The texts of the cells, rows of buttons and cards under `scope` whose content does not fit. */
export const overflowing = (page, scope) =>
  page.$$eval(`${scope} :is(th, td, dl, pre, .controls, .experiment)`, (elements) =>
    elements
      .filter(
        (each) =>
          each.scrollWidth > each.clientWidth + 1 ||
          each.getBoundingClientRect().right > innerWidth,
      )
      .map((each) => each.textContent.slice(0, 60)),
  );
