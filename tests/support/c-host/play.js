// Runs one scenario on the C driver and prints its log when the process ends by itself:
// node play.js DRIVER QUEUE GROUP SCENARIO
import { createRequire } from 'node:module';
import { cleanups, DONE, log, steps, world } from './world.js';

const [driver, queue, group, name] = process.argv.slice(2);
const scenario = (await import(`./${group}.js`)).default[name];
process.on('exit', () => console.log(log.join(' ')));

if (!scenario.realClock) {
  performance.now = () => world.time;
  process.hrtime = () => [0, world.time * 1e6];
}

function noteError(error) {
  const known = /sw_spawn|stack_size/.exec(error.message);
  log.push(known ? known[0] : error.message.split(/[ (]/)[0]);
}

const scheduler = queue === 'own' ? undefined : await import(queue);
const settings = {
  scheduler,
  printErr() {},
  step(id, cancelled) {
    if (!world.quiet) log.push(`run${id}`);
    return steps[id]?.(cancelled) ?? DONE;
  },
  cleaned(id, outcome) {
    if (!world.quiet) log.push(`clean${id}`);
    world.outcomes[id] = ['none', 'finished', 'cancelled', 'failed'][outcome];
    cleanups[id]?.();
  },
  exited: () => log.push('atexit'),
  started() {
    process.removeAllListeners('uncaughtException');
    process.removeAllListeners('unhandledRejection');
    process.on('uncaughtException', noteError);
    process.on('unhandledRejection', (error) => console.error(error));
    this.create = (failingAllocation = 0) => this._create(queue !== 'own', failingAllocation);
    scenario.play(this, { queue, scheduler });
  },
};

// An exit or an abort may reject this promise; the log tells of those.
createRequire(import.meta.url)(driver)(settings).catch(() => {});
