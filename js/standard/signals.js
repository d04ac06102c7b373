// Our own `TaskController`. What it shares with `JobController` is in tasks/controller.js.
import { eventClassOfSignals, givePriority, taskPriorityOf } from '../tasks/controller.js';
import { checkPriority } from './priorities.js';

/** @import { TaskPriority } from '../tasks/controller.js' */
/** @typedef {AbortSignal & { readonly priority: any }} PrioritySignal Ours, a job's or a browser's. */

/** The signals of `TaskController`s, and whether each is in the middle of a change. */
const isChanging = /** @type {WeakMap<AbortSignal, boolean>} */ (new WeakMap());
/** The signal that each result of `TaskSignal.any` follows, which is never such a result itself. */
const leaders = /** @type {WeakMap<AbortSignal, PrioritySignal>} */ (new WeakMap());
/** Weakly, since one signal may lead a new one for each request of a long session. */
const followers = /** @type {WeakMap<AbortSignal, Set<WeakRef<TaskSignal>>>} */ (new WeakMap());
/** @type {FinalizationRegistry<() => void> | undefined} */
let collected;

export class TaskPriorityChangeEvent extends eventClassOfSignals() {
  /** @param {string} type @param {EventInit & { previousPriority: TaskPriority }} init */
  constructor(type, init) {
    super(type, init);
    const name = 'init.previousPriority';
    /** @readonly */
    this.previousPriority = checkPriority('TaskPriorityChangeEvent', name, init?.previousPriority);
  }
}

/** @param {AbortSignal} signal @param {TaskPriority} priority @returns {TaskSignal} */
function toTaskSignal(signal, priority) {
  /** @type {Function | null} */
  let handler = null;
  /** @param {Event} event */
  const callHandler = (event) => handler?.call(signal, event);
  givePriority(signal, priority);
  Object.defineProperty(signal, 'onprioritychange', {
    get: () => handler,
    set(value) {
      handler = typeof value === 'function' ? value : null;
      if (handler) signal.addEventListener('prioritychange', callHandler);
      else signal.removeEventListener('prioritychange', callHandler);
    },
    enumerable: true,
  });
  return Object.setPrototypeOf(signal, TaskSignal.prototype);
}

/** @param {TaskSignal} signal @param {TaskPriority} priority */
function change(signal, priority) {
  const previousPriority = signal.priority;
  if (priority === previousPriority) return;
  givePriority(signal, priority);
  signal.dispatchEvent(new TaskPriorityChangeEvent('prioritychange', { previousPriority }));
}

/** @param {PrioritySignal} leader */
function changeFollowers(leader) {
  for (const reference of followers.get(leader) ?? []) {
    const follower = reference.deref();
    if (follower) change(follower, taskPriorityOf(leader.priority));
  }
}

/** @param {TaskSignal} signal @param {PrioritySignal} leader */
function follow(signal, leader) {
  // A `TaskController` tells the followers itself, after its signal's listeners.
  if (!followers.has(leader) && !isChanging.has(leader)) listenTo(leader);
  const references = followers.get(leader) ?? new Set();
  const reference = new WeakRef(signal);
  followers.set(leader, references.add(reference));
  leaders.set(signal, leader);
  collected ??= new FinalizationRegistry((forget) => forget());
  collected.register(signal, () => references.delete(reference));
}

/** @param {PrioritySignal} leader */
function listenTo(leader) {
  leader.addEventListener('prioritychange', () => changeFollowers(leader));
}

/** As with any `AbortSignal`, the constructor throws. `toTaskSignal` gives a signal its fields. */
export class TaskSignal extends AbortSignal {
  /** @readonly @type {TaskPriority} */
  priority = 'user-visible';
  /** @type {((event: TaskPriorityChangeEvent) => void) | null} */
  onprioritychange = null;

  /**
   * A signal that is aborted with any of `signals`. Its priority is fixed, or follows a signal.
   * @param {Iterable<AbortSignal>} signals
   * @param {{ priority?: TaskPriority | PrioritySignal | undefined }} [init]
   * @returns {TaskSignal}
   */
  static any(signals, init) {
    const { priority = 'user-visible' } = init ?? {};
    const combined = AbortSignal.any(Array.from(signals));
    if (typeof priority === 'string' || !priority?.priority) {
      return toTaskSignal(combined, checkPriority('TaskSignal.any', 'init.priority', priority));
    }
    const signal = toTaskSignal(combined, taskPriorityOf(priority.priority));
    follow(signal, leaders.get(priority) ?? priority);
    return signal;
  }
}

/** @type {new () => AbortController & { readonly signal: TaskSignal }} */
const ControllerOfTaskSignal = /** @type {any} */ (AbortController);

/** Aborts posted tasks and jobs, and changes their priority. */
export class TaskController extends ControllerOfTaskSignal {
  /** @param {{ priority?: TaskPriority | undefined }} [init] The priority is 'user-visible' by default. */
  constructor(init) {
    super();
    const { priority = 'user-visible' } = init ?? {};
    toTaskSignal(this.signal, checkPriority('TaskController', 'init.priority', priority));
    isChanging.set(this.signal, false);
  }

  /** @param {TaskPriority} priority */
  setPriority(priority) {
    checkPriority('setPriority', 'priority', priority);
    const { signal } = this;
    if (isChanging.get(signal)) {
      throw new DOMException('setPriority: the last change is not over yet', 'NotAllowedError');
    }
    isChanging.set(signal, true);
    change(signal, priority);
    changeFollowers(signal);
    isChanging.set(signal, false);
  }
}
