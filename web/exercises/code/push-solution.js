export function push(heap, task) {
  heap.push(task);
  let at = heap.length - 1;
  while (at > 0) {
    const parent = Math.floor((at - 1) / 2);
    if (!comesBefore(task, heap[parent])) return;
    heap[at] = heap[parent];
    heap[parent] = task;
    at = parent;
  }
}

function comesBefore(a, b) {
  if (a.sortIndex === b.sortIndex) return a.id < b.id;
  return a.sortIndex < b.sortIndex;
}
