import Scheduler from 'scheduler';
import { getEngine } from 'scheduler/tasks';
import { loaded } from './entries.js';
import { violations } from './violations.js';

const order = [];
const report = () => postMessage({ order, engine: getEngine().name, violations });

self.loaded = loaded;
for (const level of [4, 1, 3]) {
  Scheduler.unstable_scheduleCallback(level, () => () => order.push(level));
}
Scheduler.unstable_scheduleCallback(5, report, { delay: 20 });
