export function pop(heap) {
  if (heap.length === 0) return null;
  const first = heap[0];
  const last = heap.pop();
  if (heap.length === 0) return first;

  heap[0] = last;
  let at = 0;
  while (2 * at + 1 < heap.length) {
    let child = 2 * at + 1;
    const right = heap[child + 1];
    if (right && comesBefore(right, heap[child])) child++;
    if (!comesBefore(heap[child], last)) break;
    heap[at] = heap[child];
    heap[child] = last;
    at = child;
  }
  return first;
}
