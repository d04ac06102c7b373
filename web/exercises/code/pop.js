export function pop(heap) {
  if (heap.length === 0) return null;
  const first = heap[0];
  const last = heap.pop();
  if (heap.length === 0) return first;

  heap[0] = last;
  // Now let that task sink to its place.

  return first;
}
