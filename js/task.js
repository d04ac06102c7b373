/** A task as users see it: the six fields of `scheduler`, and out of sight its slot in the core. */
export class Task {
  #slot;

  /**
   * @param {number} slot
   * @param {number} id
   * @param {import('./types.js').FrameCallbackType | null} callback
   * @param {number} priorityLevel
   * @param {number} startTime
   * @param {number} expirationTime
   * @param {number} sortIndex
   */
  constructor(slot, id, callback, priorityLevel, startTime, expirationTime, sortIndex) {
    this.#slot = slot;
    this.id = id;
    this.callback = callback;
    this.priorityLevel = priorityLevel;
    this.startTime = startTime;
    this.expirationTime = expirationTime;
    this.sortIndex = sortIndex;
  }

  /** The slot that the task was given, or 0 for any other object. @param {object} task */
  static slotOf(task) {
    return #slot in task ? task.#slot : 0;
  }
}
