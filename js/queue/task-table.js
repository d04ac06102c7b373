// The queued tasks by their slot in the core, and the way from a task's id to its slot.
//
// A task cannot carry its slot. Users see exactly the six fields of `scheduler`, and a private field
// is out of reach through a proxy, such as Vue makes of whatever it holds.

const MIN_RECENT = 1024;

export function createTaskTable() {
  /** @type {(import('./types.js').CallbackNode | null)[]} */
  const tasks = [null];
  let lastId = 0;
  /** The slots that the ids from `firstRecent` on were given. */
  const recent = [0];
  let firstRecent = 0;
  /** The slots of older tasks, once one is asked for. @type {Map<unknown, number> | undefined} */
  let older;

  /** @param {number} slot */
  function newId(slot) {
    // Seldom enough that making `older` anew costs each task a constant time.
    if (++lastId - firstRecent > tasks.length + MIN_RECENT) {
      firstRecent = lastId;
      older = undefined;
    }
    recent[lastId - firstRecent] = slot;
    return lastId;
  }

  /**
   * The slot of a queued task. For any other id, the answer is 0 or the slot of another task.
   * @param {number} id
   */
  function slotOf(id) {
    if (id >= firstRecent) return recent[id - firstRecent] || 0;
    if (!older) {
      older = new Map();
      for (let slot = 1; slot < tasks.length; slot++) {
        const task = tasks[slot];
        if (task) older.set(task.id, slot);
      }
    }
    return older.get(id) || 0;
  }

  return { tasks, newId, slotOf };
}
