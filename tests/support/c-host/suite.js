// The tests of the Emscripten host, for any version of Emscripten and any way of switching stacks.
//
// A scenario has `play(c)`, which drives c-driver.c, and the `log` that must result. It may have:
//   status         the exit status of the process, if not 0
//   realClock      true to leave the clock alone, which is otherwise virtual
//   queues         the queues to try, if not all three
//   only           the flag that it needs
//   optimisedOnly  true if it calls C when a runtime built with -sEXIT_RUNTIME would have exited
//   staysAlive     true if such a runtime does not exit at its end
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { linkDriver } from '../c-library.js';
import hooks from './hooks.js';
import jobs from './jobs.js';
import messages from './messages.js';
import noStacks from './no-stacks.js';
import promises from './promises.js';
import sessions from './sessions.js';
import tasks from './tasks.js';

const GROUPS = { tasks, jobs, hooks, promises, messages, sessions, 'no-stacks': noStacks };
const QUEUES = ['own', 'slicewise', 'scheduler'];
const script = fileURLToPath(new URL('play.js', import.meta.url));

function play(node, args) {
  return new Promise((resolve) => {
    // A process that something keeps alive would wait for an hour.
    execFile(node, [script, ...args], { timeout: 60_000 }, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, log: stdout.trim(), stderr }),
    );
  });
}

/**
 * Defines the tests for one way of linking.
 * @param {object} options
 * @param {string} options.folder For the programs.
 * @param {() => Promise<string[]>} options.library The flags that link the library.
 * @param {string} [options.switching] The flag that lets stacks be switched.
 * @param {string[]} options.groups The files of scenarios to play.
 * @param {string[]} [options.optimise] The flags of the optimised program.
 * @param {string} [options.node] A Node that can run the programs.
 */
export function testHost(options) {
  const {
    folder,
    library,
    switching,
    groups,
    optimise = ['-Os'],
    node = process.execPath,
  } = options;
  const driver = (name) => join(folder, `${name}${switching ?? ''}.cjs`);

  describe(`linked with ${switching ?? 'no flag'}`, { concurrency: 2 }, () => {
    before(async () => {
      const flags = [...(await library()), ...(switching ? [switching] : [])];
      await Promise.all([
        linkDriver(driver('exiting'), ['-sEXIT_RUNTIME', '-sASSERTIONS=2', ...flags]),
        linkDriver(driver('optimised'), [...flags, ...optimise]),
      ]);
    });

    for (const group of groups) {
      for (const [name, scenario] of Object.entries(GROUPS[group])) {
        if (scenario.only && scenario.only !== switching) continue;
        const { log, status = 0, queues = QUEUES } = scenario;
        for (const queue of queues) {
          test(`${name}, on the queue: ${queue}`, async () => {
            const on = (program) => play(node, [driver(program), queue, group, name]);
            assert.deepEqual(await on('optimised'), { status, log, stderr: '' });
            if (scenario.optimisedOnly || queue === 'scheduler') return;
            // The runtime exits after the last task, and not before.
            const exiting = await on('exiting');
            const [before, after = ''] = exiting.log.split(' atexit');
            assert.deepEqual({ ...exiting, log: before + after }, { status, log, stderr: '' });
            assert.equal(exiting.log.includes('atexit'), !scenario.staysAlive);
          });
        }
      }
    }
  });
}
