// What the glue keeps for the C code's roots and nodes, under the same numbers.

/**
 * @typedef {object} RootRecord
 * @property {number} id
 * @property {import('./types.js').Root | null} handle
 * @property {boolean} freed
 * @property {import('../queue/types.js').CallbackNode | null} task The latest one scheduled.
 * @property {number} retries As for a node, of the latest update to any of its nodes.
 * @property {Set<import('./waits.js').Waiters>} waitsIn Where it is listed as waiting for a promise.
 * @property {Map<number, import('./attempts.js').Attempt> | null} attempts By the render's lanes.
 * @property {((lanes: number) => void) | undefined} onCommit
 * @property {((error: unknown) => void) | undefined} onError
 */

/**
 * @typedef {object} Update
 * @property {unknown} next A state, or a function from the previous one.
 * @property {number} lane 0 once committed.
 * @property {number} serial Counts all updates, to tell which came after a render began.
 */

/**
 * @typedef {object} NodeRecord
 * @property {number} id
 * @property {import('./types.js').WorkNode<any> | null} handle
 * @property {RootRecord} root
 * @property {boolean} removed
 * @property {unknown} state As last committed.
 * @property {unknown} base The state before the first of `updates`.
 * @property {Update[] | null} updates From the oldest that is not committed.
 * @property {number} seen How many of `updates` the last commit applied or left out.
 * @property {number} leftOut The lanes of those that it left out.
 * @property {number} retries How many calls of `onError` in a row led to its latest update.
 * @property {((state: any) => unknown) | undefined} render
 * @property {((output: any) => void) | undefined} commit
 */

/**
 * What lanes need from their surroundings.
 * @typedef {object} LanesHost
 * @property {Pick<import('../queue/types.js').Scheduler, 'unstable_scheduleCallback' | 'unstable_cancelCallback' | 'unstable_shouldYield' | 'unstable_requestPaint' | 'unstable_now' | 'unstable_getCurrentPriorityLevel'>} scheduler
 * @property {(callback: () => void) => void} queueMicrotask
 * @property {() => { type: string } | undefined} currentEvent The event being dispatched.
 */

export {};
