// Seeded random programs for the standard scheduling API. Their logs are compared between schedulers.
import fc from 'fast-check';

const priority = fc.constantFrom('user-blocking', 'user-visible', 'background');
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const controller = fc.nat(2);
/** Three of `TaskController`s, one of an `AbortController`, and three of `TaskSignal.any`. */
const signal = fc.nat(6);
const step = (kind, fields) => fc.record({ kind: fc.constant(kind), ...fields });

const weighted = (weight, arbitrary) => ({ weight, arbitrary });

/** Only a browser's own scheduler passes a priority and a signal on across these awaits. */
const INHERITING_STEPS = [
  weighted(3, step('yieldInHelper', {})),
  weighted(2, step('awaitMicrotask', {})),
  weighted(3, step('awaitTask', { priority })),
];

function postsFor(needsBrowser) {
  // Only a browser can see that a microtask's abort comes before the end of its task.
  const canBeLater = ({ kind }) => needsBrowser || kind !== 'abort';
  return fc.letrec((tie) => ({
    post: step('post', {
      priority: maybe(priority),
      signal: maybe(signal),
      isAsync: fc.boolean(),
      throws: fc.nat(7).map((number) => number === 0),
      reactions: fc.constantFrom(0, 1, 3, 40),
      steps: fc.array(tie('step'), { maxLength: needsBrowser ? 6 : 4 }),
    }),
    step: fc.oneof(
      { maxDepth: 3 },
      weighted(6, step('yield', {})),
      weighted(4, step('setPriority', { controller, priority })),
      weighted(1, step('abort', { controller: fc.nat(3) })),
      weighted(6, tie('post')),
      weighted(3, step('later', { awaits: fc.nat(4), next: tie('step').filter(canBeLater) })),
      ...(needsBrowser ? INHERITING_STEPS : []),
    ),
  })).post;
}

/** With `needsBrowser`, the programs also rely on what only a browser's own scheduler can do. */
export function makePrograms(count, { needsBrowser = false } = {}) {
  const program = fc.record({
    needsBrowser: fc.constant(needsBrowser),
    priorities: fc.tuple(priority, priority, priority, priority),
    posts: fc.array(postsFor(needsBrowser), { minLength: 2, maxLength: 6 }),
  });
  const { SEED = 20, RUNS = count } = process.env;
  return fc.sample(program, { seed: Number(SEED), numRuns: Number(RUNS), unbiased: true });
}

/** Gives a log for each program. It uses the globals, and nothing else outside itself. */
export async function runPrograms(programs) {
  async function logOf({ needsBrowser, priorities, posts }) {
    const log = [];
    const unsettled = [];
    const controllers = priorities.slice(1).map((priority) => new TaskController({ priority }));
    controllers.push(new AbortController());
    const signals = controllers.map((each) => each.signal);
    signals.push(TaskSignal.any([signals[3]], { priority: signals[0] }));
    signals.push(TaskSignal.any([signals[1], signals[2]], { priority: signals[4] }));
    signals.push(TaskSignal.any([signals[0]], { priority: priorities[0] }));
    signals.forEach((signal, index) => {
      const note = (who) => (event) =>
        log.push(`${who} of ${index}: ${event.previousPriority} to ${signal.priority}`);
      signal.onprioritychange = note('handler');
      signal.addEventListener('prioritychange', note('listener'));
    });

    const WAITS = {
      yield: () => scheduler.yield(),
      async yieldInHelper() {
        await null;
        await scheduler.yield();
      },
      awaitMicrotask() {},
      awaitTask: ({ priority }) => scheduler.postTask(() => {}, { priority }),
    };

    async function takeLater({ awaits, next }, name) {
      for (let count = 0; count < awaits; count++) await null;
      log.push(`${name} in a microtask`);
      if (next.kind !== 'later') take(next, name);
    }

    function take(step, name) {
      if (step.kind === 'later') unsettled.push(takeLater(step, name));
      if (step.kind === 'post') post(step, name);
      if (step.kind === 'abort') controllers[step.controller].abort(`aborted by ${name}`);
      if (step.kind === 'setPriority') controllers[step.controller].setPriority(step.priority);
    }

    function post({ priority, signal, isAsync, throws, reactions, steps }, name) {
      function end() {
        if (throws) throw `thrown by ${name}`;
        return name;
      }
      function plain() {
        log.push(`${name} runs`);
        for (const [index, step] of steps.entries()) take(step, `${name}.${index}`);
        return end();
      }
      async function yielding() {
        log.push(`${name} starts`);
        for (const [index, step] of steps.entries()) {
          take(step, `${name}.${index}`);
          if (!WAITS[step.kind]) continue;
          await WAITS[step.kind](step);
          log.push(`${name} goes on`);
        }
        return end();
      }
      async function react(outcome) {
        // A browser settles a task after the microtasks that it began, the reactions to its aborts
        // among them. Elsewhere these awaits must let them go first.
        const lag = needsBrowser || outcome.startsWith('aborted') ? 0 : 60;
        const awaits = reactions + lag;
        for (let count = 0; count < awaits; count++) await null;
        log.push(`${name}: ${outcome}`);
        // A reaction that a task has set up inherits from that task.
        if (reactions <= 1 && (needsBrowser || !name.includes('.'))) {
          const reason = await scheduler.yield().catch((reason) => reason);
          log.push(`after ${name}: ${reason}`);
        }
      }
      // A task's own promise can be rejected while its async callback goes on.
      function callback() {
        if (!isAsync) return plain();
        const result = yielding();
        unsettled.push(result.catch(() => {}));
        return result;
      }
      const task = scheduler.postTask(callback, { priority, signal: signals[signal] });
      unsettled.push(task.then(react, react));
    }

    for (const [index, each] of posts.entries()) post(each, `${index}`);
    for (const promise of unsettled) await promise;
    return log;
  }

  const logs = [];
  for (const program of programs) logs.push(await logOf(program));
  return logs;
}
