import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { excerpt } from '../../js/tools/c-excerpts.js';

const folder = mkdtempSync(join(tmpdir(), 'slicewise-excerpts-'));
after(() => rmSync(folder, { recursive: true }));

const DECIDE = `/* Why it is
 * so. */
int decide(int first,
           int second) {
  /* 1. Look. */
  if (first) {
    return helper();
  }

  /* 2. Leap. */
  return second;
}`;
const HELPER = 'static int helper(void) {\n  return 1;\n}\n';
writeFileSync(join(folder, 'one.h'), 'int decide(int first,\n           int second);\n');
writeFileSync(join(folder, 'one.c'), `${HELPER}\n${DECIDE}\n`);
writeFileSync(join(folder, 'two.c'), HELPER);

test('a function comes with its comment, from its definition', () => {
  const found = excerpt('decide', folder);
  const place = { name: 'decide', file: 'src/one.c', firstLine: 5 };
  assert.deepEqual(found, { ...place, code: DECIDE, marked: [] });
});

test('a numbered comment gives the lines up to the next', () => {
  assert.equal(
    excerpt('decide/1', folder).code,
    '/* 1. Look. */\nif (first) {\n  return helper();\n}',
  );
  assert.equal(excerpt('decide/2', folder).code, '/* 2. Leap. */\nreturn second;');
});

test('what is missing or ambiguous is an error', () => {
  assert.throws(() => excerpt('gone', folder), /"gone", but 0 C files define it/);
  assert.throws(() => excerpt('decide/3', folder), /has no comment "3\."/);
  assert.throws(() => excerpt('helper', folder), /2 C files define it/);
  assert.equal(excerpt('two.c#helper', folder).file, 'src/two.c');
});

test('lines are marked by their text, which must be on exactly one', () => {
  assert.deepEqual(excerpt('decide@if (first)@return second', folder).marked, [5, 10]);
  assert.deepEqual(excerpt('decide/2@return', folder).marked, [1]);
  assert.throws(() => excerpt('decide@return', folder), /"return" in "decide", but 2 lines/);
  assert.throws(() => excerpt('decide/1@second', folder), /but 0 lines have it/);
});
