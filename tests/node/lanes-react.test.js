// Named cases, each played on the production build of react-dom and on Slicewise.
//
// Left out, because they need a reconciler: a click whose passive effect sets state, and React's
// passive-effect tasks wherever else they would appear.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { compileReact18, compileReact19 } from './lanes/load.js';
import { play } from './lanes/play.js';
import { reactSubject, slicewiseSubject } from './lanes/subjects.js';
import { peerScheduler } from './lanes/world.js';

const rowNames = (count) => Array.from({ length: count }, (_, index) => `row${index}`);

/** An input, a second cheap node, and a list of rows of 1 ms each. */
function page(rows) {
  const children = rowNames(rows).map((name) => ({ name, cost: 1 }));
  return [{ name: 'input' }, { name: 'other' }, { name: 'list', children }];
}

function comparing(react, slicewise) {
  return (title, expected, script, { rows = 12, secondRoot = false } = {}) =>
    test(title, async () => {
      const scenario = {
        roots: { A: page(rows), ...(secondRoot && { B: [{ name: 'b' }] }) },
        script(app) {
          const updateList = () => {
            for (const name of rowNames(rows)) app.update(name);
          };
          const slowTransition = () => app.dispatch(null, () => app.startTransition(updateList));
          const updateIn = (type, name = 'input') => app.dispatch(type, () => app.update(name));
          return script({ ...app, updateList, slowTransition, updateIn });
        },
      };
      const log = await play(react, scenario);
      assert.equal(await play(slicewise, scenario), log);
      const [start, end = start] = expected.replace(/\s+/g, ' ').split(' ... ');
      assert.equal(log.slice(0, start.length), start);
      assert.equal(expected.includes(' ... ') ? log.slice(-end.length) : log, end);
    });
}

function scrollCase(app) {
  app.dispatch('scroll', () => {
    app.update('input');
    app.startTransition(app.updateList);
    app.note('handler-end');
  });
}

function transitionThenContinuous(app) {
  app.dispatch('scroll', () => {
    app.startTransition(app.updateList);
    app.update('input');
    app.note('handler-end');
  });
}

function interruptedBy(type, name) {
  return (app) => {
    app.slowTransition();
    app.runSlices(1);
    app.updateIn(type, name);
  };
}

describe('react-dom 19', () => {
  const row = comparing(reactSubject(compileReact19()), slicewiseSubject());

  row('a click', 'handler-end block(2) commit paint', (app) => {
    app.dispatch('click', () => {
      app.update('input');
      app.note('handler-end');
    });
  });

  row('two updates in a timer', 'handler-end +Normal#1 / run#1 block(32) commit paint', (app) => {
    app.dispatch(null, () => {
      app.update('input');
      app.update('other');
      app.note('handler-end');
    });
  });

  row(
    'a slow transition',
    `+Normal#1 / run#1 slice(256) cont@5 / run#1 resume-slice(256) cont@10
     / run#1 resume-slice(256) commit@12 paint`,
    (app) => app.slowTransition(),
  );

  row('a slow pointer move', '+UserBlocking#1 / run#1 block(8) commit@12 paint', (app) =>
    app.dispatch('pointermove', app.updateList),
  );

  row(
    'the scroll case',
    `handler-end +UserBlocking#1 / run#1 block(8) commit paint +Normal#2
     / run#2 slice(256) cont@5 / run#2 resume-slice(256) cont@10
     / run#2 resume-slice(256) commit@12 paint`,
    scrollCase,
  );

  row(
    'a transition, then a continuous update, in one handler',
    'handler-end +UserBlocking#1 / run#1 block(8) commit paint +Normal#2 ... commit@12 paint',
    transitionThenContinuous,
  );

  row(
    'a click interrupts a transition',
    `+Normal#1 / run#1 slice(256) cont@5 / cancel#1 block(2) commit paint +Normal#2
     / run#2 slice(256) cont@10 / run#2 resume-slice(256) cont@15
     / run#2 resume-slice(256) commit@17 paint`,
    interruptedBy('click'),
  );

  row(
    'a pointer move interrupts a transition',
    `+Normal#1 / run#1 slice(256) cont@5 / cancel#1 +UserBlocking#2
     / run#2 block(8) commit paint +Normal#3 / run#3 slice(256) cont@10
     / run#3 resume-slice(256) cont@15 / run#3 resume-slice(256) commit@17 paint`,
    interruptedBy('pointermove'),
  );

  row(
    'a timer does not interrupt a transition',
    `+Normal#1 / run#1 slice(256) cont@5 / run#1 resume-slice(256) cont@10
     / run#1 resume-slice(256) commit@12 paint +Normal#2 / run#2 block(32) commit paint`,
    interruptedBy(null),
  );

  row(
    'a timer overtakes a transition that has not started',
    `+Normal#1 / cancel#1 +Normal#2 / run#2 block(32) commit paint +Normal#3
     / run#3 slice(256) commit paint`,
    (app) => {
      app.dispatch(null, () => app.startTransition(() => app.update('other')));
      app.updateIn(null);
    },
  );

  row(
    'a click takes a timer update along',
    '+Normal#1 / cancel#1 block(34) commit paint',
    (app) => {
      app.updateIn(null, 'other');
      app.updateIn('click');
    },
  );

  row(
    'a pointer move takes a timer update along',
    '+Normal#1 / cancel#1 +UserBlocking#2 / run#2 block(40) commit paint',
    (app) => {
      app.updateIn(null, 'other');
      app.updateIn('pointermove');
    },
  );

  row('flushSync leaves a stale task', '+Normal#1 / block(34) commit paint / run#1', (app) => {
    app.updateIn(null, 'other');
    app.dispatch(null, () => app.flushSync(() => app.update('input')));
  });

  const transitionsOf = (names) => (app) => {
    for (const name of names) app.dispatch(null, () => app.startTransition(() => app.update(name)));
  };

  row(
    'two transitions of different nodes',
    '+Normal#1 / run#1 slice(256) commit paint +Normal#2 / run#2 slice(512) commit paint',
    transitionsOf(['input', 'other']),
  );

  row(
    'two transitions of one node',
    '+Normal#1 / run#1 slice(256 with 512) commit paint',
    transitionsOf(['input', 'input']),
  );

  row(
    'the eleventh transition has the first lane again',
    '+Normal#1 ... slice(131072) commit paint / +Normal#11 / run#11 slice(256) commit paint',
    (app) => {
      for (let count = 0; count < 11; count++) {
        transitionsOf(['input'])(app);
        app.runSlices(1);
      }
    },
  );

  row(
    'a transition of 200 ms, and a click every 100 ms',
    `+Normal#1 / run#1 slice(256) cont@5 ... run#50 resume-slice(256) cont@5000
     / cancel#50 block(2 expired=256) commit paint +Normal#51
     / run#51 block(256 expired=256) commit@5200 paint`,
    (app) => {
      app.slowTransition();
      for (let click = 0; click < 50; click++) {
        app.runSlices(20);
        app.updateIn('click');
      }
    },
    { rows: 200 },
  );

  row(
    'a transition of 5100 ms',
    `+Normal#1 / run#1 slice(256) cont@5 ... run#1 resume-slice(256) cont@5000
     / run#1! resume-block(256 expired=256) commit@5100 paint`,
    (app) => app.slowTransition(),
    { rows: 5100 },
  );

  row('an overdue task', '+Normal#1 / run#1!@5000 block(256) commit@5012 paint', (app) => {
    app.slowTransition();
    app.host.spend(5000);
  });

  row(
    'an expired lane does not overtake',
    `+Normal#1 / cancel#1@6000 +UserBlocking#2 / run#2 block(8 expired=256) commit paint +Normal#3
     / run#3 block(256 expired=256) commit@6012 paint`,
    (app) => {
      app.slowTransition();
      app.host.spend(6000);
      app.updateIn('pointermove');
    },
  );

  const inDefaultLane = '+Normal#1 / run#1 block(32) commit@7 paint';
  for (const [priority, expected] of Object.entries({
    Immediate: 'block(2) commit@7 paint',
    UserBlocking: '+UserBlocking#1 / run#1 block(8) commit@7 paint',
    Normal: inDefaultLane,
    Low: inDefaultLane,
    Idle: '+Idle#1 / run#1 slice(268435456) cont@5 / run#1 resume-slice(268435456) commit@7 paint',
  })) {
    const inTask = (type) => (app) => {
      const level = app.rawScheduler[`unstable_${priority}Priority`];
      app.rawScheduler.unstable_scheduleCallback(level, app.updateList);
      app.runSlices(1, type);
    };
    row(`an update in a task: ${priority}`, expected, inTask('message'), { rows: 7 });
    row(`the same outside a message event: ${priority}`, inDefaultLane, inTask(null), { rows: 7 });
  }

  const updateBThenA = (type) => (app) => {
    app.dispatch(type, () => {
      app.update('b');
      app.update('input');
    });
  };

  row(
    'two roots, in a timer',
    '+Normal#1 +Normal#2 / run#1 B:block(32) B:commit paint / run#2 A:block(32) A:commit paint',
    updateBThenA(null),
    { secondRoot: true },
  );

  row(
    'two roots, in a click',
    'B:block(2) B:commit paint A:block(2) A:commit paint',
    updateBThenA('click'),
    { secondRoot: true },
  );

  row(
    'a click on another root restarts a transition',
    `+Normal#1 / run#1 A:slice(256) cont@5 / B:block(2) B:commit paint / run#1 A:slice(256) cont@10
     / run#1 A:resume-slice(256) cont@15 / run#1 A:resume-slice(256) A:commit@17 paint`,
    interruptedBy('click', 'b'),
    { secondRoot: true },
  );

  row(
    'a microtask forced inside a commit',
    '+Normal#1 / run#1 block(32) commit +Immediate#2 paint block(2) commit paint run#2!',
    (app) => {
      function onCommit() {
        app.update('other');
        app.runMicrotasks();
      }
      app.dispatch(null, () => app.update('input', { onCommit }));
    },
  );

  row('a transition in popstate', '+Normal#1 block(258) commit@12 paint / run#1', (app) =>
    app.dispatch('popstate', () => app.startTransition(app.updateList)),
  );

  const waitingForData = (start) => async (app) => {
    const needs = app.createData();
    start(app, () => app.update('input', { needs }));
    app.runSlices(Infinity);
    app.host.spend(100);
    await app.deliver(needs);
  };

  row(
    'a transition suspends',
    '+Normal#1 / run#1 slice(256) cancel#1 / data@100 +Normal#2 / run#2 slice(256) commit paint',
    waitingForData((app, update) => app.dispatch(null, () => app.startTransition(update))),
  );

  row(
    'an unsliced render suspends, and the rest is prerendered in slices',
    `+Normal#1 / run#1 block(32) cont / run#1 resume-slice(32) cancel#1
     / data@100 +Normal#2 / run#2 block(32) commit paint`,
    waitingForData((app, update) => app.dispatch(null, update)),
  );
});

describe('react-dom 18, on its own scheduler', () => {
  const build = compileReact18();
  const makeScheduler = peerScheduler(build.scheduler);
  const row = comparing(
    reactSubject(build),
    slicewiseSubject({ timing: 'react-18', makeScheduler }),
  );

  row(
    'the scroll case',
    `+UserBlocking#1 handler-end / run#1 block(8) commit paint +Normal#2
     run#2 slice(256) cont@5 / run#2 resume-slice(256) cont@10
     / run#2 resume-slice(256) commit@12 paint`,
    scrollCase,
  );

  row(
    'a transition, then a continuous update, in one handler',
    `+Normal#1 cancel#1 +UserBlocking#2 handler-end / run#2 block(8) commit paint +Normal#3
     run#3 slice(256) cont@5 ... commit@12 paint`,
    transitionThenContinuous,
  );

  row(
    'a click interrupts a transition',
    `+Normal#1 / run#1 slice(256) cont@5 / cancel#1 block(2) commit paint +Normal#2
     / run#2 slice(256) cont@10 ... commit@17 paint`,
    interruptedBy('click'),
  );
});
