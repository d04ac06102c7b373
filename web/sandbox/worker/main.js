// The worker's entry. It gives the reader's code its globals, runs it, and sends one report.
import './host.js';
import { check } from '../../exercises/checks/index.js';
import { API, load } from './api.js';
import { defineGlobals, giveReaderTimers, now, work } from './host.js';
import { createLog } from './log.js';
import { play } from './play.js';
import { createWatch } from './watch.js';

/** The frame's policy is what keeps the network out. These only say so in plain words. */
const NETWORK = ['fetch', 'XMLHttpRequest', 'WebSocket', 'EventSource', 'importScripts'];

/** @param {string} name */
function refuse(name) {
  return function refused() {
    throw new Error(`${name} is not available: this code has no access to the network`);
  };
}

/**
 * @param {import('../types.js').Program} program
 * @param {{ lines: number, exercise?: string }} options
 */
export async function start(program, { lines, exercise }) {
  const send = postMessage.bind(globalThis);
  const log = createLog(now);
  const watch = createWatch(lines);
  let finished = false;

  /** @param {Partial<import('../types.js').Report>} outcome */
  function finish(outcome) {
    if (!finished) send({ ...log.read(), ...outcome });
    finished = true;
  }

  /** @param {unknown} error */
  const onError = (error) => log.writeError(watch.describe(error));
  addEventListener('error', (event) => {
    event.preventDefault();
    onError(event.error ?? event.message);
  });
  addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    onError(event.reason);
  });

  giveReaderTimers();
  defineGlobals({
    ...API,
    ...Object.fromEntries(NETWORK.map((name) => [name, refuse(name)])),
    work,
    log: log.write,
    postMessage: undefined,
    close: undefined,
  });
  for (const method of ['log', 'info', 'debug', 'warn', 'error', 'table']) {
    Reflect.set(console, method, log.write);
  }

  const run = () => program({ ...watch.hooks, load });
  if (exercise) finish(await check(exercise, run, watch, log));
  else await play(run, watch, onError, finish);
}
