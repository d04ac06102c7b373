// Uses the playground and the exercises as a reader does. All but `withControl` work in WebKit too.
import { idle, texts } from './essay.js';
import { pressAll } from './stepper.js';

/** Scrolls to the editor under `scope`, and waits for CodeMirror to take the text area's place. */
export async function openEditor(page, scope) {
  await page.$eval(`${scope} .editor`, (editor) => editor.scrollIntoView({ block: 'center' }));
  return page.waitForSelector(`${scope} .cm-content`);
}

/** Pastes over all that is in the editor. */
export async function write(page, scope, code) {
  await openEditor(page, scope);
  function pasteOverAll(content, text) {
    const options = { bubbles: true, cancelable: true };
    content.focus();
    content.dispatchEvent(new KeyboardEvent('keydown', { ...options, key: 'a', ctrlKey: true }));
    const paste = new Event('paste', options);
    paste.clipboardData = { getData: () => text };
    content.dispatchEvent(paste);
  }
  await page.$eval(`${scope} .cm-content`, pasteOverAll, code);
  await untilCode(page, scope, code);
}

/** Waits until the editor under `scope` holds exactly this code. */
export function untilCode(page, scope, code) {
  const holds = (selector, text) => document.querySelector(selector)?.value === text;
  return page.waitForFunction(holds, { polling: 25 }, `${scope} textarea`, code);
}

export async function withControl(page, key) {
  await page.keyboard.down('Control');
  await page.keyboard.press(key);
  await page.keyboard.up('Control');
}

export const codeIn = (page, scope) => page.$eval(`${scope} textarea`, (area) => area.value);

/** What the page shows of the last run or check. */
export async function outcome(page, scope) {
  const plain = async (selector) =>
    (await texts(page, `${scope} ${selector}`)).map((text) => text.replaceAll('\u00a0', ' '));
  const [[result], [problem], log, times, rows] = await Promise.all(
    ['output', '.problem', '.log-text', '.log-time', '.difference dd'].map(plain),
  );
  return { result, problem, log, times, rows };
}

/** Presses the buttons, of which the last starts a run, and reads the outcome. */
export async function outcomeOf(page, scope, ...labels) {
  await pressAll(page, scope, labels);
  await idle(page);
  return outcome(page, scope);
}

/** Writes the code, presses the button, and reads the outcome. */
export async function submit(page, scope, label, code) {
  await write(page, scope, code);
  return outcomeOf(page, scope, label);
}
