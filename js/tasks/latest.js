// Work of which only the newest input matters.
import { BOOLEAN, checkFunction, checkKeys, checkOptional } from '../shared/arguments.js';
import { runIfGenerator } from './run.js';

/** @import { LatestFunction, LatestOptions, Result } from './types.js' */

/**
 * @typedef {object} Call
 * @property {unknown} self
 * @property {unknown[]} args
 * @property {(value: any) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/**
 * @param {string} caller
 * @param {LatestOptions} [options]
 */
export function readFinish(caller, options = {}) {
  checkKeys(caller, 'options', options, ['finish']);
  const { finish } = options;
  checkOptional(caller, 'options.finish', finish, BOOLEAN);
  return finish ?? false;
}

/**
 * Makes a function whose every call aborts the call before. A call that is superseded resolves to
 * `undefined` at once, whatever its work goes on to do.
 * @template {unknown[]} Args
 * @template T
 * @param {(signal: AbortSignal, ...args: Args) => T} work If it returns a generator, that is run.
 * @param {LatestOptions} [options]
 * @returns {LatestFunction<Args, Result<T>>}
 */
export function latest(work, options) {
  checkFunction('latest', 'work', work);
  const finish = readFinish('latest', options);
  /** Of the last call that started, which may have ended. @type {AbortController | undefined} */
  let controller;
  /** @type {Call | undefined} */
  let running;
  /** The call that starts when the running one has ended. @type {Call | undefined} */
  let next;

  function abort() {
    running?.resolve(undefined);
    next?.resolve(undefined);
    running = next = undefined;
    controller?.abort();
  }

  function startNext() {
    if (running || !next) return;
    running = next;
    next = undefined;
    controller = new AbortController();
    const { signal } = controller;
    // The promise may stay pending for ever, so its reactions do not hold the call.
    promiseOf(running, signal).then(
      (value) => signal.aborted || settle('resolve', value),
      (error) => signal.aborted || settle('reject', error),
    );
  }

  /** @param {Call} call @param {AbortSignal} signal */
  function promiseOf({ self, args }, signal) {
    try {
      return runIfGenerator(work.call(self, signal, .../** @type {Args} */ (args)), work, signal);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /** @param {'resolve' | 'reject'} how @param {unknown} outcome */
  function settle(how, outcome) {
    running?.[how](outcome);
    running = undefined;
    startNext();
  }

  /** @this {unknown} @param {Args} args @returns {Promise<any>} */
  function call(...args) {
    return new Promise((resolve, reject) => {
      if (!finish) abort();
      // The signal's listeners have made a call, which is newer than this one.
      if (!finish && running) return resolve(undefined);
      next?.resolve(undefined);
      next = { self: this, args, resolve, reject };
      startNext();
    });
  }
  return Object.assign(call, { abort });
}
