import { checkFunction } from '../shared/arguments.js';
import { runIfGenerator } from './run.js';

/**
 * Makes a function whose every call aborts the call before. A call that is superseded resolves to
 * `undefined` at once, whatever its work goes on to do.
 * @template {unknown[]} Args
 * @template T
 * @param {(signal: AbortSignal, ...args: Args) => T} work If it returns a generator, that is run.
 * @returns {(...args: Args) => Promise<import('./types.js').Result<T> | undefined>}
 */
export function latest(work) {
  checkFunction('latest', 'work', work);
  let supersede = () => {};
  /** @this {unknown} @param {Args} args */
  return function call(...args) {
    return new Promise((resolve, reject) => {
      const controller = new AbortController();
      const { signal } = controller;
      const supersedePrevious = supersede;
      supersede = () => {
        resolve(undefined);
        controller.abort();
      };
      supersedePrevious();
      const result = work.call(this, signal, ...args);
      runIfGenerator(result, work, signal).then(resolve, reject);
    });
  };
}
