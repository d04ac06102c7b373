// `scheduler/tracing`, which React 16 and 17 load in their development and profiling builds.
// An interaction is a named cause of work, such as a click. React's Profiler reports the
// interactions that were current when an update was scheduled. None of this orders any task.

/**
 * @typedef {object} Interaction
 * @property {number} __count How much work it has outstanding. React changes this too.
 * @property {number} id
 * @property {string} name
 * @property {number} timestamp
 */

/**
 * @typedef {object} Subscriber
 * @property {(interaction: Interaction) => void} onInteractionTraced
 * @property {(interaction: Interaction) => void} onInteractionScheduledWorkCompleted
 * @property {(interactions: Set<Interaction>, threadID: number) => void} onWorkScheduled
 * @property {(interactions: Set<Interaction>, threadID: number) => void} onWorkCanceled
 * @property {(interactions: Set<Interaction>, threadID: number) => void} onWorkStarted
 * @property {(interactions: Set<Interaction>, threadID: number) => void} onWorkStopped
 */

/** The current interactions. React reads and replaces them. @type {{ current: Set<Interaction> }} */
export const __interactionsRef = { current: new Set() };

/** Whom React tells of its own work; null with no subscriber. @type {{ current: Subscriber | null }} */
export const __subscriberRef = { current: null };

/** @type {Set<Subscriber>} */
const subscribers = new Set();
let nextInteractionId = 0;
let lastThreadId = 0;

/**
 * Runs every step, also after one has thrown. The last error is the one that the caller gets.
 * @param {(() => unknown)[]} steps
 */
function runAll(...steps) {
  if (steps.length === 0) return;
  try {
    steps[0]();
  } finally {
    runAll(...steps.slice(1));
  }
}

/**
 * Makes a method that calls the method of that name on every subscriber, and then throws the first
 * error that any of them threw.
 * @param {keyof Subscriber} method
 * @returns {(...args: unknown[]) => void}
 */
function toEverySubscriber(method) {
  return (...args) => {
    /** @type {unknown[]} */
    const errors = [];
    subscribers.forEach((subscriber) => {
      try {
        /** @type {Function} */ (subscriber[method]).apply(subscriber, args);
      } catch (error) {
        errors.push(error);
      }
    });
    if (errors.length > 0) throw errors[0];
  };
}

/** @type {Subscriber} */
const everySubscriber = {
  onInteractionTraced: toEverySubscriber('onInteractionTraced'),
  onInteractionScheduledWorkCompleted: toEverySubscriber('onInteractionScheduledWorkCompleted'),
  onWorkScheduled: toEverySubscriber('onWorkScheduled'),
  onWorkCanceled: toEverySubscriber('onWorkCanceled'),
  onWorkStarted: toEverySubscriber('onWorkStarted'),
  onWorkStopped: toEverySubscriber('onWorkStopped'),
};

/** @type {(interaction: Interaction, subscriber: Subscriber | null) => void} */
function finishOneWork(interaction, subscriber) {
  if (--interaction.__count === 0) subscriber?.onInteractionScheduledWorkCompleted(interaction);
}

/** @param {Subscriber} subscriber */
export function unstable_subscribe(subscriber) {
  subscribers.add(subscriber);
  if (subscribers.size === 1) __subscriberRef.current = everySubscriber;
}

/** @param {Subscriber} subscriber */
export function unstable_unsubscribe(subscriber) {
  subscribers.delete(subscriber);
  if (subscribers.size === 0) __subscriberRef.current = null;
}

export const unstable_getCurrent = () => __interactionsRef.current;

/** A new number, by which a renderer marks its work for subscribers. */
export const unstable_getThreadID = () => ++lastThreadId;

/**
 * Calls `work` with no current interaction.
 * @type {<T>(work: () => T) => T}
 */
export function unstable_clear(work) {
  const outer = __interactionsRef.current;
  __interactionsRef.current = new Set();
  try {
    return work();
  } finally {
    __interactionsRef.current = outer;
  }
}

/**
 * Calls `work` with a new interaction added to the current ones.
 * @template T
 * @param {string} name
 * @param {number} timestamp
 * @param {() => T} work
 * @returns {T}
 */
export function unstable_trace(name, timestamp, work, threadID = 0) {
  const interaction = { __count: 1, id: nextInteractionId++, name, timestamp };
  const outer = __interactionsRef.current;
  const interactions = new Set(outer).add(interaction);
  const subscriber = __subscriberRef.current;
  let result;
  __interactionsRef.current = interactions;
  runAll(
    () => subscriber?.onInteractionTraced(interaction),
    () => subscriber?.onWorkStarted(interactions, threadID),
    () => (result = work()),
    () => (__interactionsRef.current = outer),
    () => subscriber?.onWorkStopped(interactions, threadID),
    () => finishOneWork(interaction, subscriber),
  );
  return /** @type {T} */ (result);
}

/**
 * Binds `work` to the current interactions. They stay unfinished until the function that is
 * returned has run once, or its `cancel` is called.
 * @template {(...args: any[]) => any} F
 * @param {F} work
 * @returns {F & { cancel(): void }}
 */
export function unstable_wrap(work, threadID = 0) {
  const interactions = __interactionsRef.current;
  __subscriberRef.current?.onWorkScheduled(interactions, threadID);
  interactions.forEach((interaction) => void interaction.__count++);
  let hasRun = false;

  /** @param {Subscriber | null} subscriber */
  function finish(subscriber) {
    interactions.forEach((interaction) => void finishOneWork(interaction, subscriber));
  }

  /** @param {unknown[]} args */
  function wrapped(...args) {
    const outer = __interactionsRef.current;
    const subscriber = __subscriberRef.current;
    let result;
    __interactionsRef.current = interactions;
    runAll(
      () => subscriber?.onWorkStarted(interactions, threadID),
      () => (result = work(...args)),
      () => (__interactionsRef.current = outer),
      () => subscriber?.onWorkStopped(interactions, threadID),
      () => {
        if (hasRun) return;
        hasRun = true;
        finish(subscriber);
      },
    );
    return result;
  }

  wrapped.cancel = () => {
    const subscriber = __subscriberRef.current;
    runAll(
      () => subscriber?.onWorkCanceled(interactions, threadID),
      () => finish(subscriber),
    );
  };
  return /** @type {any} */ (wrapped);
}
