// Runs one slice. Returns true to ask for another.
export function workLoop(queue) {
  while (peek(queue) !== null) {
    const task = pop(queue);
    task.callback(false);
  }
  return false;
}
