// The worker's side: it runs each call as a job.
import { check, OBJECT } from '../shared/arguments.js';
import { isThenable } from '../shared/thenable.js';
import { asyncGeneratorSteps, generatorSteps } from '../tasks/generators.js';
import { startJob } from '../tasks/job.js';
import { readOptions } from '../tasks/options.js';
import { isGenerator } from '../tasks/results.js';
import { run } from '../tasks/run.js';
import { packError, unpackError } from './errors.js';
import { Exchange } from './exchange.js';
import { hasOwn } from './kinds.js';
import { listen, nodeModule, pendingOutput } from './ports.js';
import { Reporter } from './progress.js';
import { Writer } from './writer.js';

/** @import { Job, Steps } from '../tasks/job.js' */
/** @import { Message, Post } from './ports.js' */
/** @import { CallContext } from './types.js' */

const inWebWorker = typeof self === 'object' && 'DedicatedWorkerGlobalScope' in self;

const ignore = () => {};

/** @type {(functions: Record<string, any>, name: string) => Function} */
function find(functions, name) {
  if (hasOwn(functions, name) && typeof functions[name] === 'function') return functions[name];
  const served = Object.keys(functions).filter((key) => typeof functions[key] === 'function');
  throw new TypeError(`call: the worker serves no function "${name}"; it has ${served.join(', ')}`);
}

/**
 * An abort ends a job at once, but not the promise or the async generator that the job awaited.
 * @param {any} returned
 */
function whenSettled(returned) {
  const isAsyncGenerator = isGenerator(returned) && !returned[Symbol.iterator];
  return Promise.resolve(isAsyncGenerator ? run(returned) : returned).then(ignore, ignore);
}

/** One call, from its first message until its function has settled. */
class Answer {
  /** @param {Message} call @param {Post} post */
  constructor(call, post) {
    this.name = call.name;
    this.exchange = new Exchange(post);
    this.exchange.deliver(call);
    this.controller = new AbortController();
    this.reporter = call.wantsProgress ? new Reporter(post) : undefined;
    /** The function's generator or promise. @type {unknown} */
    this.returned = undefined;
  }

  /** Posts the result or the error, unless the call is stopped. @param {object} functions */
  async give(functions) {
    const { name, reporter } = this;
    const { signal } = this.controller;
    try {
      const work = find(functions, name);
      const onProgress = reporter && ((/** @type {number} */ steps) => reporter.countSteps(steps));
      const options = readOptions('serve', { signal, onProgress });
      const steps = (/** @type {Job} */ job) => this.steps(work, job);
      await startJob(() => ({ options, name, steps, mayStartAtOnce: () => true }));
    } catch (error) {
      reporter?.close();
      await (signal.aborted ? whenSettled(this.returned) : pendingOutput());
      if (!signal.aborted) this.exchange.post({ slicewise: 'error', error: packError(error) });
    }
  }

  /** @param {Function} work @param {Job} job @returns {Steps<void>} */
  *steps(work, { progress }) {
    const { exchange, reporter } = this;
    yield;
    const args = yield* exchange.receive();
    /** @type {CallContext} */
    const context = {
      signal: this.controller.signal,
      onProgress: (done, total) => reporter?.report(done, total),
    };
    let result = work.apply(context, args);
    if (isGenerator(result)) {
      this.returned = result;
      const steps = result[Symbol.iterator] ? generatorSteps : asyncGeneratorSteps;
      result = yield* steps(result, progress);
    }
    if (isThenable(result)) {
      // Only once, since a query builder runs its query at each `then`.
      const promise = Promise.resolve(result);
      this.returned = promise;
      result = yield promise;
    }
    reporter?.countSteps(progress?.done ?? 0);
    reporter?.close();
    yield pendingOutput();
    yield* exchange.send(new Writer([result], []), { slicewise: 'piece' });
  }
}

/** @returns {any} What reaches the page. */
function findPort() {
  const port = nodeModule('node:worker_threads')?.parentPort;
  if (port) return port;
  if (inWebWorker) return globalThis;
  throw new Error('serve: call it inside a Worker, or a worker thread of Node 20.16 or later');
}

let isServing = false;

// A start-up that fails in a promise never comes to `serve`, and no event tells the page.
if (inWebWorker) {
  addEventListener('unhandledrejection', ({ reason }) => {
    if (!isServing) postMessage({ slicewise: 'rejection', error: packError(reason) });
  });
}

/**
 * Lets the page call these functions, through `connect` or `pool`. Call it once, in the worker.
 * A function may be plain, async or a generator.
 * @template {object} Functions
 * @param {Functions & ThisType<CallContext>} functions
 * @returns {Functions} The same object, for its type.
 */
export function serve(functions) {
  check('serve', 'functions', functions, OBJECT);
  if (isServing)
    throw new Error('serve: this worker already serves; give all functions to one call');
  const port = findPort();
  isServing = true;
  /** @type {Post} */
  const post = (message) => port.postMessage(message);
  /** @type {Answer | undefined} */
  let running;
  let settled = Promise.resolve();

  /** @param {Message} message */
  function start(message) {
    const answer = new Answer(message, post);
    running = answer;
    settled = answer.give(functions).then(() => {
      if (running === answer) running = undefined;
    });
  }

  /** @param {Message} message */
  async function stop(message) {
    running?.controller.abort(unpackError(message.reason));
    await settled;
    post({ slicewise: 'stopped' });
  }

  listen(
    port,
    (message) => {
      if (message.slicewise === 'call') start(message);
      else if (message.slicewise === 'stop') stop(message);
      else if (message.slicewise === 'hello') post({ slicewise: 'ready' });
      else running?.exchange.deliver(message);
    },
    (error) => {
      if (running) running.exchange.fail(error);
      else post({ slicewise: 'error', error: packError(error) });
    },
  );
  if (port === globalThis) {
    const { close } = port;
    port.close = () => {
      post({ slicewise: 'exit' });
      close.call(port);
    };
  }
  post({ slicewise: 'ready' });
  return functions;
}
