// `scheduler/tracing`, against the last release of `scheduler` that had it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { freshLoad } from '../support/fresh-load.js';

const loadOurs = () => freshLoad('slicewise/tracing');
const loadPeer = () => freshLoad('scheduler-0.20/tracing', { process: { env: {} } });

const METHODS = [
  'onInteractionTraced',
  'onInteractionScheduledWorkCompleted',
  'onWorkScheduled',
  'onWorkCanceled',
  'onWorkStarted',
  'onWorkStopped',
];

const { program } = fc.letrec((tie) => ({
  program: fc.array(tie('step'), { maxLength: 5 }),
  step: fc.oneof(
    { maxDepth: 3 },
    fc.tuple(fc.constantFrom('call', 'cancel', 'subscribe', 'unsubscribe', 'throw'), fc.nat(2)),
    fc.tuple(fc.constantFrom('trace', 'wrap', 'clear'), fc.nat(2), tie('program')),
  ),
}));

/** Everything that can be seen of a program. `failing` names each subscriber's method that throws. */
function play(tracing, steps, failing) {
  const seen = [];
  const note = (...facts) =>
    seen.push(JSON.stringify(facts, (_, value) => (value instanceof Set ? [...value] : value)));
  const subscribers = failing.map((fails, index) => {
    const method = (name) => [
      name,
      (...args) => {
        note(index, name, ...args);
        if (name === fails) throw new Error(`${name} of ${index}`);
      },
    ];
    return Object.fromEntries(METHODS.map(method));
  });
  const wrapped = [];
  const running = new Set();
  // No function calls or cancels itself. There the peer reports an end without its start.
  const notRunning = (n) => (running.has(wrapped[n]) ? undefined : wrapped[n]);
  function call(work) {
    if (!work) return null;
    running.add(work);
    try {
      return work();
    } finally {
      running.delete(work);
    }
  }
  const actions = {
    trace: (n, body) => tracing.unstable_trace(`cause ${n}`, n, () => run(body), n || undefined),
    wrap: (n, body) => wrapped.unshift(tracing.unstable_wrap(() => run(body), n || undefined)),
    clear: (_, body) => tracing.unstable_clear(() => run(body)),
    call: (n) => call(notRunning(n)),
    cancel: (n) => notRunning(n)?.cancel(),
    subscribe: (n) => tracing.unstable_subscribe(subscribers[n]),
    unsubscribe: (n) => tracing.unstable_unsubscribe(subscribers[n]),
  };
  function run(body) {
    for (const [action, ...args] of body) {
      if (action === 'throw') throw new Error('from the work');
      note(actions[action](...args), tracing.unstable_getCurrent(), tracing.unstable_getThreadID());
    }
    return body.length;
  }
  for (const step of steps) {
    try {
      run([step]);
    } catch (error) {
      note(error.message, tracing.__interactionsRef, tracing.__subscriberRef.current === null);
    }
  }
  return seen;
}

test('it has the same exports', () => {
  assert.deepEqual(Object.keys(loadOurs()).sort(), Object.keys(loadPeer()).sort());
});

test('random programs see the same interactions, calls and errors', () => {
  const programs = fc.array(program, { minLength: 4, maxLength: 8 }).map((parts) => parts.flat());
  const failing = fc.array(fc.constantFrom(...METHODS, ...METHODS.map(() => null)), {
    minLength: 3,
    maxLength: 3,
  });
  fc.assert(
    fc.property(programs, failing, (...args) => {
      assert.deepEqual(play(loadOurs(), ...args), play(loadPeer(), ...args));
    }),
    { seed: 1, numRuns: 200 },
  );
});
