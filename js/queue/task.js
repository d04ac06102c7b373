/** A task as users see it: the six fields of `scheduler`, and out of sight its slot in the core. */
export class Task {
  // Declared first, so that V8 keeps the times by reference and the sort index can share one.
  #slot;
  id;
  callback;
  priorityLevel;
  startTime;
  expirationTime;
  sortIndex;

  /**
   * @param {number} slot
   * @param {number} id
   * @param {import('./types.js').FrameCallbackType | null} callback
   * @param {number} priorityLevel
   * @param {number} startTime
   * @param {number} expirationTime
   * @param {boolean} delayed
   */
  constructor(slot, id, callback, priorityLevel, startTime, expirationTime, delayed) {
    this.#slot = slot;
    this.id = id;
    this.callback = callback;
    this.priorityLevel = priorityLevel;
    this.startTime = startTime;
    this.expirationTime = expirationTime;
    this.sortIndex = delayed ? this.startTime : this.expirationTime;
  }

  /** The slot that the task was given, or 0 for any other object. @param {object} task */
  static slotOf(task) {
    return #slot in task ? task.#slot : 0;
  }
}
