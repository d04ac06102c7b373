// Scenarios of several jobs in hooked code. tests/c/hook_lock_test.c has the rule's details.
import assert from 'node:assert/strict';
import { NO_BYTES, scenario } from './promises.js';
import { DONE, fail, HOOKED, SLEEP, settle, slices, steps, TRAP, WAIT, world } from './world.js';

const QUEUES = ['own', 'slicewise', 'scheduler'];
const events = [];

/** Calls a job whose steps come from a generator. */
function call(c, id, plan, options) {
  steps[id] = () => plan.next().value ?? DONE;
  return c.mix(id, '', NO_BYTES, options);
}

/** Steps that spend some slices in hooked code. */
function* inLibrary(name, length = 3) {
  yield HOOKED;
  events.push(`${name}(`);
  for (let slice = 0; slice < length; slice++) {
    world.time += 5;
    yield HOOKED;
  }
  events.push(')');
}

/** A scenario in which the jobs must use the library in this order. */
const uses = (expected, body) =>
  scenario(
    async (c) => {
      await body(c);
      assert.equal(events.join(''), expected);
    },
    'end',
    QUEUES,
  );

/** A job that is paused in hooked code does `act`, while another is kept out. */
function holderThen(c, act, options) {
  function* holder() {
    yield* inLibrary('a');
    yield act();
    yield* inLibrary('a');
  }
  return [call(c, 0, holder(), options), call(c, 1, inLibrary('b'))];
}

export default {
  'a holder keeps hooked jobs out, and no others': uses('a(u)b()', (c) => {
    steps[2] = slices(1);
    return Promise.all([
      call(c, 0, inLibrary('a', 9)),
      call(c, 1, inLibrary('b')),
      c.mix(2, '', NO_BYTES).then(() => events.push('u')),
    ]);
  }),

  'an idle holder runs with the priority of the job that it keeps out': uses(
    'a()b()u',
    async (c) => {
      const others = [];
      function* holder() {
        steps[2] = slices(20);
        others.push(c.mix(2, '', NO_BYTES).then(() => events.push('u')));
        others.push(call(c, 1, inLibrary('b'), { priority: 'user-blocking' }));
        yield* inLibrary('a');
      }
      await call(c, 0, holder(), { priority: 'idle' });
      await Promise.all(others);
    },
  ),

  'a holder that throws lets the next job in': uses('a()b()', async (c) => {
    const [holder, next] = holderThen(c, () => fail('boom'));
    await assert.rejects(holder, /boom/);
    await next;
  }),

  'a holder that sleeps lets the next job in': uses('a()b()a()', (c) =>
    Promise.all(holderThen(c, () => SLEEP)),
  ),

  'a holder that waits lets the next job in': uses('a()b()a()', async (c) => {
    const controller = new AbortController();
    const [holder, next] = holderThen(c, () => WAIT, { signal: controller.signal });
    await next;
    controller.abort();
    await assert.rejects(holder, { name: 'AbortError' });
    await settle(30);
  }),

  'a holder that traps ends the call that it kept out': scenario(
    (c) =>
      Promise.all(holderThen(c, () => TRAP).map((each) => assert.rejects(each, /exited or abort/))),
    'unreachable end',
  ),

  // The driver's memory holds only some dozens of stacks.
  'a burst of 1,000 calls is kept out without taking stacks, and may be aborted': uses(
    'a()b()',
    async (c) => {
      const controller = new AbortController();
      function* holder() {
        yield* inLibrary('a');
        controller.abort();
      }
      const holding = call(c, 0, holder());
      steps[2] = () => (controller.signal.aborted ? DONE : HOOKED);
      const burst = Array.from({ length: 1000 }, (_, i) =>
        c.mix(2, '', NO_BYTES, i % 2 ? { signal: controller.signal } : {}),
      );
      const [endings] = await Promise.all([Promise.allSettled(burst), holding]);
      const errors = endings.flatMap(({ reason }) => (reason ? [reason.name] : []));
      assert.deepEqual(errors, Array(500).fill('AbortError'));
      await call(c, 1, inLibrary('b'));
    },
  ),
};
