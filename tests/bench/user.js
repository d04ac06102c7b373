// What a person does to a benchmark's page. A person does not wait for the page to take one event
// before the next.
import { setTimeout as sleep } from 'node:timers/promises';

/** Acts again and again, until the page's title is 'over'. */
async function untilOver(page, act, pauseAfter) {
  let isOver = false;
  const over = page
    .waitForFunction(() => document.title === 'over', { polling: 'mutation', timeout: 0 })
    .finally(() => {
      isOver = true;
    });
  const acts = [];
  while (!isOver) {
    acts.push(act());
    await sleep(pauseAfter(acts.length));
  }
  await Promise.all([over, ...acts]);
}

/** Presses a key about every 50 ms: unevenly, so that keys land anywhere in a frame. */
export async function type(page) {
  await page.waitForSelector('input', { timeout: 0 });
  const press = () => page.keyboard.press('a');
  await untilOver(page, press, (count) => 40 + ((count * 7) % 23));
}

/** Turns the wheel every 16 ms, with a rest of a second after so many turns. */
export const scroll =
  (turnsInARow = Infinity) =>
  async (page) => {
    await page.mouse.move(300, 300);
    const turn = () => page.mouse.wheel({ deltaY: 20 });
    await untilOver(page, turn, (count) => (count % turnsInARow === 0 ? 1000 : 16));
  };
