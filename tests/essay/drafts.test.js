// The reader's code is never lost, and a result never passes for that of other code.
import assert from 'node:assert/strict';
import { afterEach, beforeEach, test } from 'node:test';
import { toHash } from '../../web/playground/link.js';
import {
  drawn,
  essayUrl,
  openEssay,
  press,
  sharedBrowser,
  texts,
  untilText,
} from '../support/essay.js';
import { codeIn, outcome, submit, untilCode, write } from '../support/workbench.js';

const SCOPE = '#playground';
const BACK = 'Bring back my code';

const browser = await sharedBrowser();
const page = await openEssay(browser);

async function reload() {
  await page.reload();
  await drawn(page);
}

beforeEach(async () => {
  await page.evaluate(() => [localStorage, sessionStorage].map((storage) => storage.clear()));
  await reload();
});
afterEach(() => assert.deepEqual(page.problems.splice(0), []));

const programs = () => texts(page, `${SCOPE} .choices button`);

async function follow(code, expected = code) {
  await page.evaluate((hash) => location.assign(hash), await toHash(code));
  await untilCode(page, SCOPE, expected);
}

test('each link keeps its edits, whether it is opened again or another link is', async () => {
  await follow('log("A")');
  await write(page, SCOPE, 'log("my A")');
  await press(page, SCOPE, 'Overdue');
  await follow('log("A")', 'log("my A")');
  assert.match((await texts(page, `${SCOPE} form`))[0], /You have edited the code of this link/);

  await follow('log("B")');
  await follow('log("C")');
  await reload();
  assert.deepEqual((await programs()).slice(-2), ['From a link', 'From link 3']);
  await press(page, SCOPE, 'From a link');
  assert.equal(await codeIn(page, SCOPE), 'log("my A")');
  await press(page, SCOPE, 'Reset');
  assert.equal(await codeIn(page, SCOPE), 'log("A")');
});

test('a link and the drafts of version 1 open whole', async () => {
  const drafts = {
    'playground-choice': 'From a link',
    'playground-link': 'log(1)',
    'playground/From a link': 'log("größer 🙂");\n\tlog(2)\n',
    'playground/Abort': '',
    'exercise/startReport': '// my report',
    'exercise/push': '// my push',
    'exercise/pop': '// my pop',
    'exercise/workLoop': '// my loop',
    'exercise/updates': '20-----',
  };
  await page.evaluate((all) => {
    sessionStorage.clear(); // version 1 kept no choice of its own for a tab
    for (const [name, code] of Object.entries(all)) {
      localStorage.setItem(`slicewise:draft:${name}`, JSON.stringify({ version: 1, code }));
    }
  }, drafts);
  await reload();
  assert.equal(await codeIn(page, SCOPE), drafts['playground/From a link']);
  assert.deepEqual(
    await Promise.all(
      ['report', 'push', 'pop', 'work-loop'].map((name) => codeIn(page, `#exercise-${name}`)),
    ),
    ['// my report', '// my push', '// my pop', '// my loop'],
  );
  assert.equal(await page.$eval('#update-0', (select) => select.value), 'A Normal task, unsliced');
  await press(page, SCOPE, 'Abort');
  assert.equal(await codeIn(page, SCOPE), '');

  await page.goto('about:blank');
  await page.goto(`${essayUrl}#playground/v1/eJzLyU_XMNQEAAdYAcU`);
  await untilCode(page, SCOPE, drafts['playground/From a link']);
  await press(page, SCOPE, 'Reset');
  assert.equal(await codeIn(page, SCOPE), 'log(1)');
});

test('a second tab shows the edits of the first, and adds to them', async (t) => {
  const other = await openEssay(browser);
  t.after(() => other.close());
  await write(other, SCOPE, 'log("theirs")');
  await page.bringToFront();
  await untilCode(page, SCOPE, 'log("theirs")');
  await write(page, SCOPE, 'log("both")');
  await other.bringToFront();
  await untilCode(other, SCOPE, 'log("both")');
});

test('a link that is opened in a second tab leaves the first with its own program', async (t) => {
  await write(page, SCOPE, 'log("mine")');
  const other = await openEssay(browser, { url: essayUrl + (await toHash('log("theirs")')) });
  t.after(() => other.close());
  await untilCode(other, SCOPE, 'log("theirs")');
  await page.bringToFront();
  await reload();
  assert.equal(await codeIn(page, SCOPE), 'log("mine")');

  await press(page, SCOPE, 'Overdue');
  await other.bringToFront();
  await other.reload();
  await drawn(other);
  assert.equal(await codeIn(other, SCOPE), 'log("theirs")');
});

test('an edit that this tab never heard of is kept when the reader types over it', async () => {
  await write(page, SCOPE, 'log("seen")');
  // A tab gets no event for its own write, just as a tab that is asleep gets none for another's.
  await page.evaluate(() => {
    const unseen = JSON.stringify({ version: 1, code: 'log("unseen")' });
    addEventListener(
      'paste',
      () => localStorage.setItem('slicewise:draft:playground/Priorities', unseen),
      true,
    );
  });
  await write(page, SCOPE, 'log("mine")');
  await press(page, SCOPE, BACK);
  assert.equal(await codeIn(page, SCOPE), 'log("unseen")');
  await press(page, SCOPE, BACK);
  assert.equal(await codeIn(page, SCOPE), 'log("mine")');
});

test('a button brings back all that Reset replaced, after another preset and a reload', async () => {
  for (const code of ['log(1)', 'log(2)']) {
    await write(page, SCOPE, code);
    await press(page, SCOPE, 'Reset');
  }
  await press(page, SCOPE, 'Overdue');
  await reload();
  await press(page, SCOPE, 'Priorities');
  await write(page, SCOPE, 'log(3)');
  const seen = [];
  for (let presses = 0; presses < 3; presses++) {
    await press(page, SCOPE, `${BACK} (2 versions)`);
    seen.push(await codeIn(page, SCOPE));
  }
  assert.deepEqual(seen, ['log(2)', 'log(1)', 'log(3)']);
});

test('the solution and then Reset leave the way back, and the old verdict is marked', async () => {
  const scope = '#exercise-push';
  await write(page, scope, '// my attempt');
  await page.$$eval(`${scope} summary`, (all) => all.map((summary) => summary.click()));
  await press(page, scope, 'Put it in the editor');
  await press(page, scope, 'Check');
  assert.match((await outcome(page, scope)).result, /^Right/);
  assert.deepEqual(await texts(page, `${scope} .outdated`), []);
  await press(page, scope, 'Reset');
  await untilText(page, `${scope} .outdated`, /from earlier code/);
  await press(page, scope, BACK);
  assert.equal(await codeIn(page, scope), '// my attempt');
  assert.deepEqual(await texts(page, ':focus'), [BACK]);
});

test('the sorted updates come back too', async () => {
  await page.select('#update-0', 'A microtask');
  await press(page, '#exercise-updates', 'Reset');
  await press(page, '#exercise-updates', 'Bring back my answers');
  assert.equal(await page.$eval('#update-0', (select) => select.value), 'A microtask');
});

test('the result of one link does not stand under the next', async () => {
  await follow('log("A")');
  assert.deepEqual((await submit(page, SCOPE, 'Run', 'log("my A")')).log, ['my A']);
  await follow('log("B")');
  const { result, log } = await outcome(page, SCOPE);
  assert.deepEqual([result, log], ['', []]);
});
