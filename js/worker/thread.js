// One worker as the page sees it. It starts with its first call, and takes one call at a time.
import { SW_PRIORITY_IMMEDIATE } from '#constants';
import { wrongArgument } from '../shared/arguments.js';
import { after } from '../tasks/timer.js';
import { packError, unpackError } from './errors.js';
import { Exchange } from './exchange.js';
import { listen } from './ports.js';

/**
 * @typedef {object} Call
 * @property {string} name
 * @property {import('./writer.js').Writer} args
 * @property {import('../tasks/job.js').Job} job
 */

/** An error while a worker loads was a stray one if `serve` follows within this time. */
const STRAY_ERROR_MS = 1000;

/** Two threads on one worker would take each other's results. @type {WeakSet<object>} */
const used = new WeakSet();

export class Thread {
  /** @param {() => import('./types.js').AnyWorker} createWorker */
  constructor(createWorker) {
    this.createWorker = createWorker;
    /** @type {any} */
    this.worker = undefined;
    this.isReady = false;
    /** Why the worker takes no more calls. @type {{ error: unknown } | undefined} */
    this.ended = undefined;
    /** Of the running call. @type {Exchange | undefined} */
    this.exchange = undefined;
    /** Until the function of a stopped call has settled. @type {Promise<void> | undefined} */
    this.stopping = undefined;
    this.onStopped = () => {};
  }

  /**
   * @param {Call} call
   * @returns {import('../tasks/job.js').Steps<unknown>}
   */
  *run({ name, args, job }) {
    if (!this.worker && !this.ended) this.start();
    if (this.ended) throw this.ended.error;
    let hasPosted = false;
    const exchange = new Exchange((message, transfer = []) => {
      this.worker.postMessage(message, transfer);
      hasPosted = true;
    });
    this.exchange = exchange;
    this.worker.ref?.();
    try {
      if (!this.isReady) yield* exchange.nextMessage();
      yield* exchange.send(args, { slicewise: 'call', name, wantsProgress: !!job.progress });
      const [result] = yield* exchange.receive(job.progress);
      return result;
    } catch (error) {
      if (hasPosted && !this.ended) this.stop(error);
      throw error;
    } finally {
      this.exchange = undefined;
      if (!this.stopping) this.worker.unref?.();
    }
  }

  /** @param {unknown} reason */
  stop(reason) {
    this.worker.postMessage({ slicewise: 'stop', reason: packError(reason) });
    this.stopping = new Promise((resolve) => {
      this.onStopped = () => {
        this.stopping = undefined;
        this.worker.unref?.();
        resolve();
      };
    });
  }

  start() {
    try {
      /** @type {any} */
      const worker = this.createWorker();
      if (typeof worker?.terminate !== 'function') {
        throw wrongArgument('call', 'the result of createWorker', 'a Worker', worker);
      }
      if (used.has(worker)) {
        throw new TypeError('call: createWorker must return a new Worker each time');
      }
      used.add(worker);
      this.worker = worker;
      listen(
        worker,
        (message) => this.receive(message),
        (error) => this.exchange?.fail(error),
      );
      if (worker.on) this.watchNodeWorker();
      else this.watchWebWorker();
      worker.postMessage({ slicewise: 'hello' });
    } catch (error) {
      this.end(error);
    }
  }

  /** Node ends a worker at an uncaught error, and delivers its last messages before `exit`. */
  watchNodeWorker() {
    /** @type {unknown} */
    let cause;
    this.worker.on('error', (/** @type {unknown} */ error) => {
      cause = error;
    });
    this.worker.on('exit', (/** @type {number} */ code) => {
      const ending = this.isReady ? `its exit code is ${code}` : 'it ended before it called serve';
      this.fail(cause ?? ending);
    });
    if (this.worker.threadId === -1) this.fail('it ended before the first call');
  }

  /** A browser's worker lives on after an uncaught error, even one that has ended its script. */
  watchWebWorker() {
    this.worker.addEventListener('error', (/** @type {ErrorEvent} */ event) => {
      if (this.isReady) return;
      const { message, filename, lineno } = event;
      if (!message) return this.fail('its script or an import could not be fetched or parsed');
      this.failUnlessStray(`${message} (${filename}:${lineno})`);
    });
  }

  /** @param {unknown} cause Was thrown while the worker loaded. */
  failUnlessStray(cause) {
    after(STRAY_ERROR_MS, SW_PRIORITY_IMMEDIATE, () => {
      if (!this.isReady) this.fail(cause);
    });
  }

  /** @param {import('./ports.js').Message} message */
  receive(message) {
    const { slicewise: type } = message;
    if (type === 'ready' && this.isReady) return;
    if (type === 'ready') this.isReady = true;
    if (type === 'stopped') this.onStopped();
    else if (type === 'exit') this.fail('it called close()');
    else if (type === 'rejection') this.failUnlessStray(unpackError(message.error));
    else if (type === 'error') this.exchange?.fail(unpackError(message.error));
    else this.exchange?.deliver(message);
  }

  /** @param {any} cause An error, or words that stand for one. */
  fail(cause) {
    const what = this.isReady ? 'has exited' : 'failed to load';
    this.end(new Error(`The worker ${what}: ${cause?.message ?? cause}`, { cause }));
  }

  /** @param {unknown} error For the running call, and all later ones. */
  end(error) {
    if (this.ended) return;
    this.ended = { error };
    this.worker?.terminate();
    this.exchange?.fail(error);
    this.onStopped();
  }
}
