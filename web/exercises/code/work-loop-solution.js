// Runs one slice. Returns true to ask for another.
export function workLoop(queue) {
  while (peek(queue) !== null) {
    const task = peek(queue);
    const overdue = task.expirationTime <= now();
    if (!overdue && shouldYield()) return true;

    pop(queue);
    if (task.callback === null) continue;

    const continuation = task.callback(overdue);
    if (typeof continuation === 'function') {
      task.callback = continuation;
      push(queue, task);
      return true;
    }
  }
  return false;
}
