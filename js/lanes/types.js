// The types that users of `slicewise/lanes` see.

/**
 * @typedef {object} LaneSets
 * @property {number} pendingLanes Have updates that are not committed.
 * @property {number} [suspendedLanes] Were tried, and wait for data.
 * @property {number} [pingedLanes] Are suspended, and some of the data has come.
 * @property {number} [warmLanes] Are suspended, with nothing left to prerender.
 */

/**
 * @typedef {object} RootOptions
 * @property {(lanes: number) => void} [onCommit] Ends each commit, after the nodes' own `commit`.
 * @property {(error: unknown) => void} [onError] Gets what this root's callbacks throw, and the
 *   rejections of promises that `commit` and `onCommit` return. Without it, they become uncaught errors.
 * @property {'react-19' | 'react-18'} [timing] Whether the root decides on its task once, in a
 *   microtask (the default), or inside each update.
 */

/**
 * @template State
 * @template [Output=State]
 * @typedef {object} NodeOptions
 * @property {State} [state] The first state.
 * @property {(state: State) => Generator<unknown, Output, undefined> | Output} [render] Works out
 *   what to show, and changes nothing: its result may be thrown away. A generator can be paused at
 *   each `yield`. It cannot be async or return a promise. Without it, the output is the state.
 * @property {(output: Output) => void} [commit] Shows the output of a finished render.
 */

/**
 * Adds a last child, and schedules its first render as an update made now would be.
 * @typedef {<State = undefined, Output = State>(options?: NodeOptions<State, Output>) => WorkNode<State>} AddNode
 */

/**
 * `SyncLane`, `InputContinuousLane`, `DefaultLane` or `IdleLane`.
 * @typedef {2 | 8 | 32 | 268435456} UpdateLane
 */

/**
 * `state` is as last committed. `lanes` have work on the node, and `childLanes` below it.
 * `update` takes the next state, or a pure function from the previous state to it.
 * @template State
 * @typedef {{
 *   readonly state: State,
 *   readonly lanes: number,
 *   readonly childLanes: number,
 *   add: AddNode,
 *   update(next: State | ((previous: State) => State), lane?: UpdateLane): void,
 *   remove(): void,
 * }} WorkNode
 */

/**
 * `free` drops the root's nodes, their updates and its task.
 * @typedef {{ readonly pendingLanes: number, add: AddNode, free(): void }} Root
 */

export {};
