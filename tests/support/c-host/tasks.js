// Scenarios of plain tasks. suite.js says what their fields mean.
import {
  ABORT,
  CONTINUE,
  cleanups,
  DONE,
  EXIT,
  ended,
  FAIL,
  fail,
  HOUR,
  IDLE,
  IMMEDIATE,
  inTurn,
  LOW,
  log,
  NORMAL,
  PAUSE,
  settle,
  slices,
  steps,
  TRAP,
  USER_BLOCKING,
  WAIT,
  world,
} from './world.js';

function endsTheProgram(action) {
  return (c) => {
    c.create();
    c._add(0, NORMAL, HOUR);
    c._add(1, NORMAL, 0);
    c._add(2, NORMAL, 0);
    steps[1] = () => action;
  };
}

/** The same, and then it tries to schedule. */
function refusesAfter(action) {
  return async (c) => {
    endsTheProgram(action)(c);
    await settle();
    log.push(c._add(3, NORMAL, 0));
  };
}

export default {
  'tasks run by their deadlines': {
    log: 'run2 clean2 run1 host run1 clean1 run0 clean0 run4 clean3 clean4',
    realClock: true,
    play(c) {
      c.create();
      c._add(0, IDLE, 0);
      c._add(1, LOW, 0);
      c._add(2, IMMEDIATE, 0);
      c._add(3, NORMAL, HOUR);
      let turns = 0;
      steps[1] = () => {
        while (!c._should_yield());
        if (++turns === 2) return DONE;
        setImmediate(() => log.push('host'));
        return CONTINUE;
      };
      cleanups[0] = () => c._add(4, USER_BLOCKING, 20);
      steps[4] = () => void c._cancel(3);
    },
  },

  'without setImmediate, timers get in between slices, and the process ends': {
    log: 'run0 timer ended',
    queues: ['own'],
    play(c) {
      globalThis.setImmediate = undefined;
      c.create();
      c._add(0, NORMAL, 0);
      let turns = 0;
      steps[0] = () => {
        world.quiet = true;
        if (turns++ === 0) setTimeout(() => log.push('timer'));
        // The timer is due after this.
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3);
        return log.includes('timer') || turns === 20 ? DONE : CONTINUE;
      };
      cleanups[0] = () => log.push('ended');
    },
  },

  'a setImmediate that throws is passed over': {
    log: 'run0 run0 clean0',
    queues: ['own'],
    play(c) {
      globalThis.setImmediate = () => fail('unsupported');
      c.create();
      c._add(0, NORMAL, 0);
      steps[0] = inTurn(CONTINUE);
    },
  },

  "no slice waits for a frame under Jest's legacy fake timers": {
    log: 'finished',
    queues: ['own'],
    play(c) {
      globalThis.document = new EventTarget();
      globalThis.requestAnimationFrame = () => {};
      globalThis.setTimeout = Object.assign(() => {}, { _isMockFunction: true });
      world.quiet = true;
      c.create();
      c._add(0, NORMAL, 0);
      steps[0] = slices(20);
      cleanups[0] = () => log.push(world.outcomes[0]);
    },
  },

  'the others go on after a task or a cleanup throws': {
    log: 'run0 clean0 boom run1 clean1 bang run2 same-stack clean2 failed',
    play(c) {
      c.create();
      const stack = [];
      for (const id of [0, 1, 2]) c._add(id, NORMAL, 0);
      steps[0] = () => {
        stack.push(c._stack_left());
        fail('boom');
      };
      cleanups[1] = () => fail('bang');
      steps[2] = () => void log.push(c._stack_left() === stack[0] ? 'same-stack' : 'leaked-stack');
      cleanups[2] = () => log.push(world.outcomes[0]);
    },
  },

  'sw_fail is reported as an uncaught error': {
    log: 'run0 clean0 run1 clean1 failed',
    staysAlive: true,
    play(c) {
      c.create();
      c._add(0, NORMAL, 0);
      c._add(1, NORMAL, 0);
      steps[0] = () => FAIL;
    },
  },

  'a task destroys its scheduler and throws': {
    log: 'run0 clean1 clean2 clean0 boom blocks=0',
    staysAlive: true,
    play(c) {
      c.create();
      c._add(0, NORMAL, 0);
      c._add(1, NORMAL, 0);
      c._add(2, NORMAL, HOUR);
      steps[0] = () => {
        c._destroy();
        fail('boom');
      };
      process.on('uncaughtException', () => log.push(`blocks=${c._live_blocks()}`));
    },
  },

  'destroying at once leaves nothing': {
    log: 'clean0 clean1 blocks=0',
    play(c) {
      c.create();
      c._add(0, NORMAL, HOUR);
      c._add(1, NORMAL, 0);
      c._destroy();
      log.push(`blocks=${c._live_blocks()}`);
    },
  },

  'exit ends the program': { log: 'run1', status: 42, play: endsTheProgram(EXIT) },
  'abort ends the program': { log: 'run1 Aborted', staysAlive: true, play: endsTheProgram(ABORT) },
  'a trap ends the program': {
    log: 'run1 unreachable',
    staysAlive: true,
    play: endsTheProgram(TRAP),
  },

  'tasks are refused after exit': {
    log: 'run1 clean3 14',
    status: 42,
    optimisedOnly: true,
    play: refusesAfter(EXIT),
  },
  'tasks are refused after a trap': {
    log: 'run1 unreachable clean3 14',
    optimisedOnly: true,
    play: refusesAfter(TRAP),
  },

  'a short task overtakes a paused one, and paused ones take turns': {
    log: 'run0 run1 run2 clean2 run0 run1 run0 clean0 run1 clean1',
    play(c) {
      c.create();
      for (const id of [0, 1, 2]) c._add(id, NORMAL, 0);
      steps[0] = slices(2);
      steps[1] = slices(2);
    },
  },

  'a waiting task keeps the program alive until it is woken': {
    log: 'run0 run1 awake run0 run0 clean1 clean0',
    async play(c) {
      c.create();
      c._add(0, NORMAL, 0);
      c._add(1, NORMAL, 0);
      const actions = [() => WAIT, () => c._wake(0) && WAIT, () => void c._cancel(1)];
      steps[0] = () => actions.shift()();
      steps[1] = () => WAIT;
      await settle();
      log.push('awake');
      c._wake(0);
    },
  },

  'a priority changes in every state': {
    log: 'run0 run1 run2 run3 clean3 run0 clean0 run1 clean1 run5 clean5 run2 clean4 clean2',
    play(c) {
      c.create();
      const [waiting, paused, running, ready, delayed, other] = [0, 1, 2, 3, 4, 5];
      c._add(waiting, NORMAL, 0);
      c._add(paused, NORMAL, 0);
      c._add(running, NORMAL, 0);
      c._add(ready, IDLE, 0);
      c._add(delayed, IDLE, HOUR);
      c._add(other, LOW, 0);
      steps[waiting] = inTurn(WAIT);
      steps[paused] = inTurn(PAUSE);
      steps[running] = () => {
        steps[running] = () => void c._cancel(delayed);
        c._set_priority(running, IDLE);
        c._set_priority(ready, IMMEDIATE);
        c._set_priority(delayed, IMMEDIATE);
        c._set_priority(waiting, USER_BLOCKING);
        c._wake(waiting);
        world.time++;
        c._set_priority(paused, USER_BLOCKING);
        return CONTINUE;
      };
    },
  },

  'fresh work waits for one turn at most behind 200 paused tasks': {
    log: 'prompt',
    async play(c, { scheduler }) {
      c.create();
      world.quiet = true;
      for (let id = 0; id < 200; id++) {
        c._add(id, NORMAL, 0);
        steps[id] = slices(3);
      }
      await settle(220);
      const start = world.time;
      if (start < 200 * 5) log.push('too early');
      const arrive = () => void log.push(world.time - start <= 5 ? 'prompt' : world.time - start);
      steps[200] = arrive;
      if (scheduler) scheduler.unstable_scheduleCallback(NORMAL, arrive);
      else c._add(200, NORMAL, 0);
    },
  },

  'code that awaits a paused task goes before the next paused one': {
    log: 'run0 run1 run0 clean0 awaited run1 clean1',
    async play(c) {
      c.create();
      for (const id of [0, 1]) {
        c._add(id, NORMAL, 0);
        steps[id] = slices(1);
      }
      await ended(0);
      log.push('awaited');
    },
  },

  'every allocation fails in turn': {
    log: 'sound',
    play(c) {
      world.quiet = true;
      let attempts = 0;
      let cleaned = 0;
      cleanups[0] = () => cleaned++;
      for (let failed = true; failed; ) {
        c.create(++attempts);
        failed = c._add(0, NORMAL, 0) !== 0;
        c._destroy();
        if (c._live_blocks() !== 0) log.push('leak');
      }
      log.push(attempts > 2 && cleaned === attempts ? 'sound' : `${cleaned}/${attempts}`);
    },
  },

  'paused tasks that a full page refused go on once it has room': {
    log: 'run0 run1 run0 refused run2 clean2 run1 run0 clean0 run1 clean1',
    queues: ['scheduler'],
    async play(c, { scheduler }) {
      c.scheduler = { ...scheduler };
      c.create();
      c._add(0, NORMAL, 0);
      c._add(1, NORMAL, 0);
      const work = slices(2);
      steps[0] = () => {
        if (world.time === 10) c.scheduler.unstable_scheduleCallback = () => fail('full');
        return work();
      };
      steps[1] = slices(2);
      await settle();
      log.push('refused');
      c.scheduler = scheduler;
      c._add(2, IMMEDIATE, 0);
    },
  },

  'the wrong host, a missing scheduler and a refusing one each get their status': {
    log: '11 12 clean0 13',
    queues: ['slicewise'],
    play(c, { scheduler }) {
      c.create();
      log.push(c._run_blocking());
      c.scheduler = { unstable_now() {} };
      log.push(c._create(true, 0));
      c.scheduler = { ...scheduler, unstable_scheduleCallback: () => fail('full') };
      c._create(true, 0);
      log.push(c._add(0, NORMAL, 0));
    },
  },
};
