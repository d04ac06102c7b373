export function push(heap, task) {
  heap.push(task);
  // Now let the task rise to its place.
}
