// The parts of the playground that need no browser: rewriting the reader's code, and links.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { runInThisContext, Script } from 'node:vm';
import { deflateSync } from 'node:zlib';
import { root } from '../../js/tools/shell.js';
import { fromHash, toHash } from '../../web/playground/link.js';
import { compile } from '../../web/sandbox/compile.js';
import { readReport } from '../../web/sandbox/report.js';

/** Runs the code's function `main`, and lists the lines of its steps. */
async function run(code) {
  const steps = [];
  const step = (line) => steps.push(line);
  const hooks = { round: step, call: step, thrown: (_, value) => value, load: (...path) => path };
  const main = await runInThisContext(`(${compile(code, 'main').script})`)(hooks);
  return { value: await main(), steps };
}

describe('the rewritten code', () => {
  const SAME = {
    'bodies without braces or semicolons': [
      'let f; for (const n of [4]) f = () => () => n\nreturn f()()',
      4,
    ],
    'an else after a loop': ['let n = 0; if (n) while (n) n--; else n = 7; return n', 7],
    'do and an empty body': ['let n = 0; do n++; while (n < 3); while (n++ < 5); return n', 6],
    labels: ['let n = 0; a: for (;;) for (;;) { if (++n > 2) break a; continue a } return n', 3],
    'an object from an arrow': ['return (() => ({ a: 1 }))().a', 1],
    classes: [
      'class A { get n() { return 2 } } class B extends A { constructor() { super() } } return new B().n',
      2,
    ],
    'throw without a space': [
      'try { throw(1, 5) } catch (a) { try { throw[a] } catch ([b]) { return b } }',
      5,
    ],
    'names of callbacks': ['const draw = () => 1; return draw.name', 'draw'],
    'code in a string': ['return "while (true) x => y"', 'while (true) x => y'],
  };
  for (const [name, [body, expected]] of Object.entries(SAME)) {
    test(`means the same: ${name}`, async () => {
      assert.equal((await run(`function main() { ${body} } // the end`)).value, expected);
    });
  }

  test('counts each round and call, on its line', async () => {
    const code =
      'const one = () => 1;\nexport function main() {\nfor (const _ in [0, 0]) one();\n}';
    assert.deepEqual((await run(code)).steps, [2, 3, 1, 3, 1]);
  });

  test('binds every form of import', async () => {
    const code = `import all, {\n a as b,\n c\n} from 'x'\nimport * as d from "y"
      const main = () => [all, b, c, d]`;
    assert.deepEqual(await run(code), {
      value: [['x'], ['x', 'a'], ['x', 'c'], ['y']],
      steps: [6],
    });
  });

  test('stays valid, line for line, for the source of other packages', () => {
    const folder = join(root, 'node_modules/scheduler/cjs');
    for (const name of readdirSync(folder)) {
      const code = readFileSync(join(folder, name), 'utf8');
      const { script, lines } = compile(code);
      assert.doesNotThrow(() => new Script(script), name);
      assert.equal(lines, code.split('\n').length);
      assert.equal(script.split('\n').length, lines + 1);
    }
  });

  for (const [code, text] of [
    ['\nlet = ;', /^SyntaxError: [^()]+$/],
    ['\n}); escape(); (function () {', /^SyntaxError/],
    ['\nimport("x")', /use an import statement/],
    ['\nimport.meta.url', /not available/],
    ['\nexport default 1', /leave this export out/],
  ]) {
    test(`is refused with its line: ${code.trim()}`, () => {
      const { problem } = compile(code);
      assert.match(problem.text, text);
      assert.equal(problem.line, 2);
    });
  }
});

describe('a link', () => {
  const hashOf = (code) => `#playground/v1/${deflateSync(code).toString('base64url')}`;

  test('carries any text, in characters that survive a chat or a mail', async () => {
    for (const code of [
      '',
      'log("größer 🙂 </script> %20 #")\n',
      randomBytes(999).toString('hex'),
    ]) {
      const hash = await toHash(code);
      assert.match(hash, /^#playground\/v1\/[\w-]+$/);
      assert.equal(await fromHash(hash), code);
    }
  });

  test('of version 1 keeps opening', async () => {
    assert.equal(await fromHash('#playground/v1/eJzLyU_XMNQEAAdYAcU'), 'log(1)');
  });

  test('says what is wrong with it', async () => {
    const hash = await toHash('log("one, two, three")');
    const changed = hash.slice(0, 20) + (hash[20] === 'A' ? 'B' : 'A') + hash.slice(21);
    for (const damaged of [
      hash.slice(0, -4),
      changed,
      `${hash}!`,
      '#playground/',
      '#playground/v1/',
    ]) {
      await assert.rejects(fromHash(damaged), /damaged/);
    }
    await assert.rejects(fromHash(hash.replace('v1', 'v2')), /another version/);
    await assert.rejects(fromHash(hashOf(' '.repeat(1e6))), /more code than/);
    await assert.rejects(fromHash(hashOf(randomBytes(9000))), /more code than/);
  });

  test('is not made if it could not be opened', async () => {
    await assert.rejects(toHash(' '.repeat(20_001)), /too long/);
    await assert.rejects(toHash(randomBytes(9000).toString('hex')), /too long/);
  });
});

test('a report from the worker is cut down to texts and numbers within the limits', () => {
  const line = { text: 'x'.repeat(9999), time: Number.NaN, line: {}, html: '<b>' };
  const { log, history } = readReport({ log: Array(9999).fill(line), history: { end: -1 } });
  assert.equal(log.length, 200);
  assert.deepEqual(log[0], { text: 'x'.repeat(500), line: 0, time: 0, isError: false });
  assert.deepEqual(history.recording, { slices: [], runs: [], dropped: 0 });
  assert.deepEqual(readReport(null).log, []);
});
