// State that is set in a transition, so that React renders it in slices.
import { startTransition, useEffect, useState } from 'react';
import { queue } from '../queue/page.js';

const { unstable_cancelCallback, unstable_NormalPriority, unstable_scheduleCallback } = queue.api;

/**
 * React holds a transition back while an async action is pending, and React 18 also while another
 * transition is suspended. After this long, the state is set in an ordinary update.
 */
const MOST_WAIT_MS = 1000;

/**
 * @template State
 * @param {State} initial
 * @param {(state: State) => void} setState
 */
function makeSetter(initial, setState) {
  let newest = initial;
  /** @type {import('../queue/types.js').CallbackNode | undefined} */
  let timeout;

  function clear() {
    if (timeout) unstable_cancelCallback(timeout);
    timeout = undefined;
  }

  function setWithoutTransition() {
    clear();
    setState(newest);
  }

  /** @param {(old: State) => State} change */
  function update(change) {
    newest = change(newest);
    startTransition(() => setState(newest));
    timeout ??= unstable_scheduleCallback(unstable_NormalPriority, setWithoutTransition, {
      delay: MOST_WAIT_MS,
    });
  }

  /** @param {State} state */
  function onCommit(state) {
    if (state === newest) clear();
  }
  return { update, onCommit, clear };
}

/**
 * @template State
 * @param {State} initial
 * @param {unknown} input A change of it ends the wait, since newer state will follow. Otherwise
 *   typing, which interrupts transitions, would bring about a render that blocks.
 * @returns {[State, (change: (old: State) => State) => void]}
 */
export function useTransitionState(initial, input) {
  const [state, setState] = useState(initial);
  const [setter] = useState(() => makeSetter(initial, setState));
  useEffect(() => setter.onCommit(state), [setter, state]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: see `input` above
  useEffect(() => setter.clear, [setter, input]);
  return [state, setter.update];
}
