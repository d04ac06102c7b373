// The exercises, which must give the same verdicts in every browser.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../../js/tools/shell.js';
import { texts } from '../../support/essay.js';
import { pressAll } from '../../support/stepper.js';
import { outcome, outcomeOf, submit } from '../../support/workbench.js';

/** Each exercise, its section, and the input on which its given code fails. */
const GIVEN = [
  ['report', 'slicing', ['6 rows of 1 ms each', '[1 2 3 4 5 6]', '[1 2 3 4 5] [6]']],
  ['push', 'heap', ['[20#1]', '10#2', '[20#1, 10#2]', '[10#2, 20#1]']],
  ['pop', 'heap', ['[10#1, 20#2, 30#3]', '[30#3, 20#2]', '[20#2, 30#3]']],
  ['work-loop', 'work-loop', ['Immediate, works for 3 ms', '[A]', '[A (overdue)]']],
];

const ASK = 'if (shouldYield()) return buildReport;';

/** A piece of a solution, what replaces it, and the verdict. */
const VARIANTS = [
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
  ['work-loop', '<= now()', '<= performance.now()', /^Right/],
  [
    'work-loop',
    '// Runs',
    "import { unstable_shouldYield as shouldYield, unstable_now as now } from 'slicewise';//",
    /^Right/,
  ],
  ['work-loop', 'push(queue, task)', 'queue.unshift(task)', /where Slicewise runs/],
  [
    'work-loop',
    'push(queue, task)',
    'push(queue, { ...task, id: Infinity })',
    /where Slicewise runs/,
  ],
  ['work-loop', '!overdue && ', '', /and should go on/],
  ['work-loop', 'shouldYield()) return true', 'shouldYield()) return false', /never runs/],
  ['work-loop', 'return false', 'return true', /does not finish/],
  ['work-loop', "typeof continuation === 'function'", 'continuation', /throws an error/],
  ['work-loop', '<= now()', '< now()', /should be told that it is overdue/],
  [
    'work-loop',
    'push(queue, task);\n      return true;',
    'push(queue, task);',
    /should have ended/,
  ],
];

const inReport = (body) => `export const startReport = (rows) => { ${body} };`;
const asTask = (loop) => inReport(`scheduleCallback(NormalPriority, function go() { ${loop} });`);
const timed = (clock) =>
  asTask(
    `const start = ${clock}; while (rows.length) { if (${clock} - start >= 5) return go; addRow(rows.shift()); }`,
  );
const ASKING = 'while (rows.length) { if (shouldYield()) return go; addRow(rows.shift()); }';

const rising = (comesFirst) => `function push(heap, a) {
  for (let at = heap.push(a) - 1; at > 0; at = (at - 1) >>> 1) {
    const b = heap[(at - 1) >>> 1];
    if (!(${comesFirst})) break;
    [heap[at], heap[(at - 1) >>> 1]] = [b, a];
  }
}`;

const sinking = (comesFirst) => `const before = (a, b) => ${comesFirst};
function pop(heap) {
  const [first] = heap, last = heap.pop();
  const sink = (at) => {
    const best = [2 * at + 1, 2 * at + 2].reduce((a, b) => (heap[b] && before(heap[b], heap[a]) ? b : a), at);
    [heap[at], heap[best]] = [heap[best], heap[at]];
    if (best !== at) sink(best);
  };
  if (heap.length) { heap[0] = last; sink(0); }
  return first;
}`;

const RIGHT = /^Right/;
const TIE = /In a tie, the smaller id is first/;
const OUTSIDE = /Rows are added outside the task/;

const ANSWERS = [
  [
    'report',
    'imports by name',
    `import { unstable_scheduleCallback as scheduleCallback, unstable_shouldYield as shouldYield } from 'slicewise';${asTask(ASKING)}`,
    RIGHT,
  ],
  [
    'report',
    'imports all of scheduler',
    `import * as S from 'scheduler'; const shouldYield = S.unstable_shouldYield;${asTask(ASKING)}`,
    RIGHT,
  ],
  ['report', 'reads performance.now', timed('performance.now()'), RIGHT],
  ['report', 'reads Date.now', timed('Date.now()'), RIGHT],
  ['report', 'reads new Date()', timed('new Date()'), RIGHT],
  [
    'report',
    'keeps its place outside the function',
    `let next = 0;${asTask('for (; next < rows.length; addRow(rows[next++])) if (shouldYield()) return go;')}`,
    RIGHT,
  ],
  [
    'report',
    'is a generator’s job',
    inReport('run(function* () { for (const row of rows) yield addRow(row); });'),
    RIGHT,
  ],
  [
    'report',
    'counts five rows to a slice',
    asTask('rows.splice(0, 5).forEach(addRow); if (rows.length) return go;'),
    /goes on after its slice/,
  ],
  [
    'report',
    'stops after each row',
    asTask('if (rows.length) { addRow(rows.shift()); return go; }'),
    /still has time/,
  ],
  ['report', 'never ends', asTask(`${ASKING} return go;`), /never stops asking/],
  ['report', 'uses no task', inReport('rows.forEach(addRow);'), OUTSIDE],
  [
    'report',
    'uses timers',
    inReport('for (const row of rows) setTimeout(addRow, 0, row);'),
    OUTSIDE,
  ],
  [
    'report',
    'awaits',
    inReport('(async () => { for (const row of rows) addRow(await row); })();'),
    OUTSIDE,
  ],
  [
    'report',
    'throws with a task queued',
    inReport(`scheduleCallback(3, () => rows.forEach(addRow)); if (rows[2]) null.x;`),
    /throws an error/,
  ],
  ['push', 'subtracts', rising('(a.sortIndex - b.sortIndex || a.id - b.id) < 0'), RIGHT],
  ['push', 'never reads id', rising('a.sortIndex < b.sortIndex'), TIE],
  ['push', 'lets every tie rise', rising('a.sortIndex <= b.sortIndex'), TIE],
  [
    'push',
    'lets id outrank the sort index',
    rising('a.sortIndex < b.sortIndex || a.id < b.id'),
    /comes before its parent/,
  ],
  [
    'push',
    'compares texts',
    rising("'' + a.sortIndex < '' + b.sortIndex || (a.sortIndex === b.sortIndex && a.id < b.id)"),
    /comes before its parent/,
  ],
  ['pop', 'recurses', sinking('comesBefore(a, b)'), RIGHT],
  ['pop', 'never reads id', sinking('a.sortIndex < b.sortIndex'), TIE],
  ['pop', 'only shifts', 'const pop = (heap) => heap.shift();', /^Not yet/],
];

export function exerciseTests(page) {
  const check = (name, code) => submit(page, `#exercise-${name}`, 'Check', code);

  /** Checks the solution with one piece of it replaced. */
  function checkVariant(name, piece, replacement) {
    const solution = readFileSync(join(root, `web/exercises/code/${name}-solution.js`), 'utf8');
    assert.ok(solution.includes(piece));
    return check(name, solution.replace(piece, replacement));
  }

  for (const [name, section, rows] of GIVEN) {
    test(`${name}: the given code fails on the smallest input, and the solution passes`, async () => {
      const scope = `#exercise-${name}`;
      assert.equal(
        (await texts(page, `#${section} ~ [data-section="${section}"] ${scope}`)).length,
        1,
      );
      const failure = await outcomeOf(page, scope, 'Check');
      assert.match(failure.result, /^Not yet/);
      assert.deepEqual(failure.rows, rows);

      const { result } = await outcomeOf(page, scope, 'Put it in the editor', 'Check');
      assert.match(result, /^Right\. .* on all [\d,]{2,} inputs/);
    });
  }

  test('the sliced report shows its 40 slices', async () => {
    assert.match((await outcome(page, '#exercise-report')).result, /200 rows now take 40 slices/);
    assert.equal((await texts(page, '#exercise-report .timeline-bar.slice')).length, 40);
  });

  for (const [name, piece, replacement, expected] of VARIANTS) {
    test(`${name}, with ${JSON.stringify(replacement)}`, async () => {
      assert.match((await checkVariant(name, piece, replacement)).result, expected);
    });
  }

  for (const [name, answer, code, expected] of ANSWERS) {
    test(`${name}: an answer that ${answer}`, async () => {
      assert.match((await check(name, code)).result, expected);
    });
  }

  test('a loop that drops cancelled tasks only once meets a task that cancels another', async () => {
    const { result, rows } = await check(
      'work-loop',
      `function workLoop(queue) {
    queue.splice(0, Infinity, ...queue.filter((task) => task.callback !== null));
    for (let task; (task = peek(queue)); ) {
      const overdue = task.expirationTime <= now();
      if (!overdue && shouldYield()) return true;
      task.callback = pop(queue).callback(overdue);
      if (typeof task.callback === 'function') return push(queue, task), true;
    }
  }`,
    );
    assert.match(result, /^Not yet/);
    assert.match(rows[0], /and cancels the task that was scheduled after it$/);
  });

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
    function choose(list, text) {
      list.value = text;
      list.dispatchEvent(new Event('change', { bubbles: true }));
    }
    const select = (selector, text) => page.$eval(selector, choose, text);
    await select('#update-0', 'A Normal task, unsliced');
    await select('#update-1', 'A UserBlocking task');
    await pressAll(page, scope, ['Check']);
    assert.deepEqual(await marks(), ['true', 'false']);
    assert.match((await outcome(page, scope)).result, /1 of 7 in the right place, and 5 still/);

    await select('#update-1', 'A microtask');
    assert.deepEqual([await marks(), await texts(page, `${scope} output`)], [['true'], ['']]);

    await pressAll(page, scope, ['Sort them for me']);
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
}
