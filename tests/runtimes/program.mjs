// Run in an app that has every entry in entries.mjs. It never calls exit.
import { createRequire } from 'node:module';
import process from 'node:process';
import Scheduler, { unstable_cancelCallback, unstable_scheduleCallback } from 'scheduler';
import { createScheduler, messageChannelHost } from 'scheduler/create';
import { getEngine } from 'scheduler/tasks';
import './entries.mjs';

/** Tasks of three priorities, a job of 50 slices and a delayed task. */
function work({ unstable_scheduleCallback: schedule }) {
  const order = [];
  let slices = 0;
  const job = () => (++slices < 50 ? job : null);
  for (const level of [4, 1, 3]) schedule(level, () => order.push(level));
  schedule(3, job);
  const report = () => {
    const oneQueue = createRequire(import.meta.url)('scheduler') === Scheduler;
    console.log(JSON.stringify({ order, slices, oneQueue, engine: getEngine().name }));
  };
  schedule(5, report, { delay: 20 });
}

const PROGRAMS = {
  work: () => work(Scheduler),
  'work-on-messages': () => work(createScheduler(messageChannelHost())),
  cancel() {
    const task = unstable_scheduleCallback(3, () => console.log('ran'), { delay: 3_600_000 });
    unstable_cancelCallback(task);
    console.log('cancelled');
  },
};

PROGRAMS[process.argv[2]]();
