// What the tests' workers serve.
import { forEach } from 'slicewise/tasks';

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const aborted = (signal) => new Promise((resolve) => signal.addEventListener('abort', resolve));
const id = Math.random();
const log = [];

class QueryError extends Error {
  name = 'QueryError';
  code = 42;
  retry = () => {};
}

export const functions = {
  echo: (value) => value,
  list: (...args) => args,
  id: () => id,
  note: (entry) => log.push(entry),
  log: () => log,
  withFunction: (length) => [...Array(length).fill(0), () => {}],

  async noteAfter(ms, entry) {
    await sleep(ms);
    log.push(entry);
  },
  async ignoreAbort(ms) {
    this.onProgress(1);
    await aborted(this.signal);
    await sleep(ms);
    log.push('took effect');
  },
  async untilAborted() {
    this.onProgress(1);
    await aborted(this.signal);
    log.push(this.signal.reason.name);
  },
  /** Like a query builder, which runs its query at each `then`. */
  lazyQuery() {
    const then = (resolve) => {
      log.push('ran');
      functions.ignoreAbort.call(this, 20).then(resolve);
    };
    return { then };
  },
  *returnLazyQuery() {
    yield* [];
    return functions.lazyQuery.call(this);
  },
  spin() {
    this.onProgress(1);
    for (;;);
  },
  *count(steps) {
    for (let step = 0; step < steps; step++) yield;
    return steps;
  },
  *endless() {
    try {
      for (;;) yield;
    } finally {
      yield sleep(5);
      log.push('closed');
    }
  },
  async *endlessAsync() {
    try {
      this.onProgress(1);
      for (;;) yield await sleep(20);
    } finally {
      yield await sleep(5);
      log.push('closed');
    }
  },
  async sum(numbers) {
    let sum = 0;
    await forEach(numbers, (number) => (sum += number), this);
    return sum;
  },
  reportOften(total) {
    for (let done = 1; done <= total; done++) this.onProgress(done, total);
    setTimeout(() => this.onProgress(-1));
  },
  fail() {
    throw new QueryError('no such table', { cause: new TypeError('deeper', { cause: 7 }) });
  },
  reject: (value) => Promise.reject(value),
  greet: (port) => port.postMessage('hello'),
  async throwElsewhere() {
    setTimeout(() => {
      throw new Error('stray');
    });
    await sleep(50);
  },
  exit() {
    if (globalThis.process) process.exit(3);
    close();
    return new Promise(() => {});
  },
  postOwnMessages() {
    for (const message of [null, 'text', { type: 'error' }]) globalThis.postMessage?.(message);
    return 'done';
  },
};
