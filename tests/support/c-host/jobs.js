// Scenarios of jobs with a stack of their own. suite.js says what their fields mean.
import {
  ABORT,
  CANCEL,
  cleanups,
  DONE,
  EXIT,
  ended,
  fail,
  IDLE,
  IMMEDIATE,
  inTurn,
  LOW,
  log,
  NEST,
  NORMAL,
  PAUSE,
  RECURSE,
  SCRIBBLE,
  SLEEP,
  settle,
  slices,
  steps,
  TRAP,
  USER_BLOCKING,
  WAIT,
  world,
} from './world.js';

/** A job does something in its first turn, or in its second, which under JSPI is a microtask. */
function inBothTurns(title, act, { first, second, ...rest }) {
  const play = (pauses) => (c) => {
    c.create();
    c._spawn(0, NORMAL, 8192);
    c._spawn(1, LOW, 0);
    let turn = 0;
    steps[0] = () => {
      world.time += 5;
      return turn++ < pauses ? PAUSE : act();
    };
  };
  return {
    [`${title} in its first turn`]: { ...rest, log: first, play: play(0) },
    [`${title} in a later turn`]: { ...rest, log: second ?? `run0 ${first}`, play: play(1) },
  };
}

/** Once the task has ended, logs the longest time for which the host had no turn. */
async function logLongestBlockAfter(id) {
  let longest = 0;
  cleanups[id] = () => log.push(`longest=${longest}`);
  for (let turn = 0; turn < 100; turn++) {
    const before = world.time;
    await new Promise(setImmediate);
    longest = Math.max(longest, world.time - before);
  }
}

const overflows = (action) => ({
  log: 'run0 stack_size',
  staysAlive: true,
  optimisedOnly: true,
  play(c) {
    c.create();
    c._spawn(0, NORMAL, 8192);
    c._spawn(1, LOW, 0);
    steps[0] = () => {
      world.time += 5;
      return action;
    };
  },
});

export default {
  'jobs interleave by priority, take equal turns, and let the host in': {
    log: 'run1 run2 run3 run3 clean3 run1 run2 run1 clean1 run2 clean2 run0 clean0 longest=5',
    play(c) {
      c.create();
      c._spawn(0, LOW, 0);
      c._spawn(1, NORMAL, 0);
      c._spawn(2, NORMAL, 0);
      const second = slices(2);
      steps[1] = slices(2);
      steps[2] = () => {
        if (world.time === 5) c._spawn(3, USER_BLOCKING, 0);
        return second();
      };
      steps[3] = slices(1);
      logLongestBlockAfter(0);
    },
  },

  'sw_yield returns at once while the slice has time': {
    log: 'run0 run0 run0 clean0 run1 clean1',
    play(c) {
      c.create();
      c._spawn(0, NORMAL, 0);
      c._add(1, NORMAL, 0);
      steps[0] = inTurn(PAUSE, PAUSE);
    },
  },

  'a backlog of overdue jobs never runs past a slice': {
    log: 'longest=5',
    play(c) {
      c.create();
      world.quiet = true;
      for (let id = 0; id < 100; id++) {
        c._spawn(id, IMMEDIATE, 4096);
        steps[id] = () => void world.time++;
      }
      logLongestBlockAfter(99);
    },
  },

  'a cancelled job unwinds, and one that has not started never runs': {
    log: 'run0 run1 clean2 clean1 run0 unwinds clean0 cancelled blocks=0',
    play(c) {
      c.create();
      c._spawn(0, NORMAL, 0);
      c._add(1, NORMAL, 0);
      c._spawn(2, IDLE, 0);
      steps[0] = slices(99);
      steps[1] = () => void (c._cancel(0) && c._cancel(2));
      cleanups[0] = () => {
        log.push(world.outcomes[0]);
        c._destroy();
        queueMicrotask(() => log.push(`blocks=${c._live_blocks()}`));
      };
    },
    optimisedOnly: true,
  },

  'a job waits until it is woken or cancelled': {
    log: 'run0 run1 woken run0 run0 clean0 run1 clean1',
    async play(c) {
      c.create();
      c._spawn(0, NORMAL, 0);
      c._spawn(1, NORMAL, 0);
      const actions = [() => WAIT, () => c._wake(0) && WAIT, () => DONE];
      steps[0] = () => actions.shift()();
      steps[1] = (cancelled) => (cancelled ? DONE : WAIT);
      cleanups[0] = () => c._cancel(1);
      await settle();
      log.push('woken');
      c._wake(0);
    },
  },

  'a wake during a pause is kept for the next wait': {
    log: 'run0 run1 clean1 run0 run0 clean0',
    optimisedOnly: true,
    play(c) {
      c.create();
      c._spawn(0, NORMAL, 0);
      c._add(1, NORMAL, 0);
      const next = inTurn(PAUSE, WAIT);
      steps[0] = () => {
        world.time = 5;
        return next();
      };
      steps[1] = () => void (c._wake(0) || log.push('refused'));
    },
  },

  'a cancelled job that waits for a child of a lower priority lets it end': {
    log: 'child parent',
    optimisedOnly: true,
    play(c) {
      c.create();
      world.quiet = true;
      c._spawn(0, NORMAL, 0);
      c._spawn(1, IDLE, 0);
      const work = slices(5);
      let waits = 0;
      steps[0] = () => (world.outcomes[1] || ++waits > 20 ? void log.push('parent') : WAIT);
      steps[1] = () => {
        c._cancel(0);
        return work();
      };
      cleanups[1] = () => log.push('child') && c._wake(0);
    },
  },

  'a plain task, a cleanup and a job may each sync a file in memory': {
    log: 'run0 1 clean0 1 run1 1 clean1',
    queues: ['own'],
    play(c) {
      c.create();
      c._add(0, NORMAL, 0);
      c._spawn(1, NORMAL, 0);
      const sync = () => void log.push(Number(c._sync_a_file()));
      [steps[0], cleanups[0], steps[1]] = [sync, sync, sync];
    },
  },

  'a job lowers its own priority': {
    log: 'run0 run0 run1 clean1 run0 clean0',
    play(c) {
      c.create();
      c._spawn(0, USER_BLOCKING, 0);
      c._spawn(1, LOW, 0);
      const work = slices(2);
      steps[0] = () => {
        if (world.time === 5) c._set_priority(0, IDLE);
        return work();
      };
    },
  },

  'destroying lets paused jobs unwind from the event loop': {
    log: 'run0 run1 run2 clean2 destroyed run1 clean1 run0 unwinds clean0 blocks=0',
    optimisedOnly: true,
    async play(c) {
      c.create();
      c._spawn(0, NORMAL, 0);
      c._spawn(1, NORMAL, 0);
      c._spawn(2, NORMAL, 0);
      steps[0] = slices(99);
      steps[1] = (cancelled) => (cancelled ? DONE : WAIT);
      await ended(2);
      c._set_priority(0, LOW);
      c._destroy();
      log.push('destroyed');
      await settle();
      log.push(`blocks=${c._live_blocks()}`);
    },
  },

  ...inBothTurns('a job throws', () => fail('boom'), { first: 'run0 clean0 boom run1 clean1' }),
  ...inBothTurns('a job exits', () => EXIT, { first: 'run0', status: 42 }),
  ...inBothTurns('a job aborts', () => ABORT, { first: 'run0 Aborted', staysAlive: true }),
  ...inBothTurns('a job traps', () => TRAP, { first: 'run0 unreachable', staysAlive: true }),

  'jobs may sleep, and go on in their next turn': {
    log: 'run0 run1 run2 clean2 run0 run0 clean1 clean0',
    play(c) {
      c.create();
      c._spawn(0, NORMAL, 0);
      c._add(1, NORMAL, 0);
      c._spawn(2, NORMAL, 0);
      // Time stands still for the sleep, until the other job has run.
      const { setTimeout } = globalThis;
      globalThis.setTimeout = (wake) => {
        globalThis.setTimeout = setTimeout;
        cleanups[2] = () => setImmediate(wake);
      };
      const actions = [() => SLEEP, () => SLEEP, () => void c._cancel(1)];
      steps[0] = () => actions.shift()();
      steps[1] = () => WAIT;
    },
  },

  'a plain task that sleeps gets an error that names sw_spawn': {
    log: 'run0 clean0 sw_spawn run1 clean1',
    play(c) {
      c.create();
      c._add(0, NORMAL, 0);
      c._add(1, NORMAL, 0);
      steps[0] = () => SLEEP;
    },
  },

  ...inBothTurns('a job cancels a task whose cleanup sleeps', () => CANCEL, {
    first: 'run0 clean0 sw_spawn run1 clean1',
  }),

  'an overflow is reported at the next yield': overflows(RECURSE),
  'an overflow is reported although the job has returned from it': overflows(SCRIBBLE),
  "an overflow of Asyncify's saved locals is reported": { ...overflows(NEST), only: '-sASYNCIFY' },

  'every allocation of a job fails in turn': {
    log: 'sound',
    play(c) {
      world.quiet = true;
      let attempts = 0;
      for (let failed = true; failed; ) {
        c.create(++attempts);
        failed = c._spawn(0, NORMAL, 0) !== 0;
        c._destroy();
        if (c._live_blocks() !== 0) log.push('leak');
      }
      log.push(attempts > 4 ? 'sound' : attempts);
    },
  },

  "a trace shows a job's turns under one id and its name": {
    log: 'run0 run0 run0 clean0 driven',
    queues: ['slicewise'],
    optimisedOnly: true,
    async play(c) {
      const { startTrace } = await import('slicewise/trace');
      const trace = startTrace();
      c.create();
      c._spawn(0, NORMAL, 0);
      steps[0] = slices(2);
      await ended(0);
      const { runs } = trace.stop();
      if (runs.length === 3 && runs.every((run) => run.id === runs[0].id)) log.push(runs[0].name);
    },
  },
};
