import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../js/tools/shell.js';
import { press, sharedEssay, texts } from '../support/essay.js';
import { outcome, submit } from '../support/workbench.js';

const page = await sharedEssay();

const check = (name, code) => submit(page, `#exercise-${name}`, 'Check', code);

/** Checks the solution with one piece of it replaced. */
function checkVariant(name, piece, replacement) {
  const solution = readFileSync(join(root, `web/exercises/code/${name}-solution.js`), 'utf8');
  assert.ok(solution.includes(piece));
  return check(name, solution.replace(piece, replacement));
}

const openDrawers = (scope) =>
  page.$$eval(`${scope} summary`, (summaries) => summaries.map((summary) => summary.click()));

for (const [name, section, rows] of [
  ['report', 'slicing', ['6 rows of 1 ms each', '[1 2 3 4 5 6]', '[1 2 3 4 5] [6]']],
  ['push', 'heap', ['[20#1]', '10#2', '[20#1, 10#2]', '[10#2, 20#1]']],
  ['pop', 'heap', ['[10#1, 20#2, 30#3]', '[30#3, 20#2]', '[20#2, 30#3]']],
  ['work-loop', 'work-loop', ['Immediate, works for 3 ms', '[A]', '[A (overdue)]']],
]) {
  test(`${name}: the given code fails on the smallest input, and the solution passes`, async () => {
    const scope = `#exercise-${name}`;
    assert.ok(await page.$(`#${section} + ${scope}, #${section} + .exercise + ${scope}`));
    await press(page, scope, 'Check');
    const failure = await outcome(page, scope);
    assert.match(failure.result, /^Not yet/);
    assert.deepEqual(failure.rows, rows);

    await openDrawers(scope);
    await press(page, scope, 'Put it in the editor');
    await press(page, scope, 'Check');
    assert.match((await outcome(page, scope)).result, /^Right\. .* on all [\d,]{2,} inputs/);
  });
}

test('the sliced report shows its 40 slices', async () => {
  assert.match((await outcome(page, '#exercise-report')).result, /200 rows now take 40 slices/);
  assert.equal((await page.$$('#exercise-report .timeline-bar.slice')).length, 40);
});

const ASK = 'if (shouldYield()) return buildReport;';
for (const [name, piece, replacement, expected] of [
  [
    'report',
    `${ASK}\n      addRow(rows[next]);\n      next++;`,
    `addRow(rows[next++]); ${ASK}`,
    /^Right/,
  ],
  ['report', 'return buildReport', 'return', /Each row must be added once/],
  ['report', 'return buildReport', 'return scheduleCallback(3, buildReport)', /each is a new task/],
  ['push', 'return a.id < b.id', 'return true', /In a tie, the smaller id is first/],
  ['push', '(at - 1) / 2', 'at / 2', /^Not yet/],
  ['pop', 'child++', 'child += 0', /comes before its parent/],
  ['pop', '  }\n  return first', '  }\n  return last', /returns 20#2, and should return 10#1/],
  ['work-loop', '<= now()', '< now()', /should be told that it is overdue/],
  [
    'work-loop',
    'push(queue, task);\n      return true;',
    'push(queue, task);',
    /should have ended/,
  ],
]) {
  test(`${name}, with ${JSON.stringify(replacement)}`, async () => {
    assert.match((await checkVariant(name, piece, replacement)).result, expected);
  });
}

test('an error or an endless loop comes with its line, its input and that input’s log', async () => {
  const thrown = await checkVariant('work-loop', 'if (task.callback === null) continue;', '');
  assert.match(thrown.problem, /^Line 11: TypeError/);
  assert.deepEqual(thrown.rows, ['Normal, works for 3 ms, cancelled before it runs']);

  const endless = await check(
    'push',
    'const push = (heap, task) => {\nlog(heap.push(task));\nwhile (heap[1]);\n}',
  );
  assert.match(endless.problem, /^Line 3: The code was stopped/);
  assert.deepEqual([endless.rows, endless.log], [['[10#1]', '20#2'], ['2']]);

  assert.match((await check('pop', 'function take() {}')).problem, /function that is named pop/);
});

test('a mistake that only a large input shows is cut down to the fewest tasks', async () => {
  const { rows } = await checkVariant('push', 'while (at > 0)', 'while (at > 0 && at !== 9)');
  assert.equal(rows[0].split(', ').length, 9);
});

test('sorting the updates: the check marks each guess, and the answers are the lessons’', async () => {
  const scope = '#exercise-updates';
  const marks = () =>
    page.$$eval(`${scope} li .verdict`, (all) => all.map((each) => each.dataset.passed));
  await page.select('#update-0', 'A Normal task, unsliced');
  await page.select('#update-1', 'A UserBlocking task');
  await press(page, scope, 'Check');
  assert.deepEqual(await marks(), ['true', 'false']);
  assert.match((await outcome(page, scope)).result, /1 of 7 in the right place, and 5 still/);

  await page.select('#update-1', 'A microtask');
  assert.deepEqual([await marks(), await texts(page, `${scope} output`)], [['true'], ['']]);

  await openDrawers(scope);
  await press(page, scope, 'Sort them for me');
  assert.match((await outcome(page, scope)).result, /^Right/);
  assert.deepEqual(await page.$$eval(`${scope} select`, (all) => all.map((each) => each.value)), [
    'A Normal task, unsliced',
    'A microtask',
    'A Normal task, sliced',
    'A UserBlocking task',
    'A microtask',
    'A Normal task, unsliced',
    'A Normal task, unsliced',
  ]);
});
