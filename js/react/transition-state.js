// State that is set in a transition, so that React renders it in slices.
import { startTransition, useEffect, useState } from 'react';
import { timeoutHost } from '../queue/hosts.js';

// Not a delayed task. `act(whenIdle)` would wait for that task, since `act` holds the render back.
const { now, setTimer, clearTimer } = timeoutHost();

/**
 * React holds a transition back while an async action is pending, and React 18 also while another
 * transition is suspended. After this long, the state is set in an ordinary update.
 */
const MOST_WAIT_MS = 1000;

/** Each new input interrupts a transition, so state that must be seen meanwhile waits only this long. */
const MOST_INTERRUPTED_MS = 200;

/**
 * @template State
 * @param {State} initial
 * @param {(state: State) => void} setState
 */
function makeSetter(initial, setState) {
  let newest = initial;
  /** @type {{ timer: unknown, since: number } | undefined} */
  let timeout;

  function clear() {
    if (timeout) clearTimer(timeout.timer);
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
    timeout ??= { timer: setTimer(setWithoutTransition, MOST_WAIT_MS), since: now() };
  }

  /** @param {State} state */
  function onCommit(state) {
    if (state === newest) clear();
  }

  /** @param {boolean} mustBeSeen */
  function onNewInput(mustBeSeen) {
    if (!timeout) return;
    if (!mustBeSeen) clear();
    else if (now() - timeout.since >= MOST_INTERRUPTED_MS) setWithoutTransition();
  }
  return { update, onCommit, onNewInput, clear };
}

/**
 * @template State
 * @param {State} initial
 * @param {unknown} input A change of it ends the wait, since newer state will follow. Otherwise
 *   typing, which interrupts transitions, would bring about a render that blocks.
 * @param {boolean} mustBeSeen Whether the state must be shown although the input keeps changing.
 * @returns {[State, (change: (old: State) => State) => void]}
 */
export function useTransitionState(initial, input, mustBeSeen) {
  const [state, setState] = useState(initial);
  const [setter] = useState(() => makeSetter(initial, setState));
  useEffect(() => setter.onCommit(state), [setter, state]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: see `input` above
  useEffect(() => setter.onNewInput(mustBeSeen), [setter, input, mustBeSeen]);
  useEffect(() => setter.clear, [setter]);
  return [state, setter.update];
}
