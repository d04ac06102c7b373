import { run } from 'slicewise/tasks';
import { expect, test, vi } from 'vitest';

vi.hoisted(() => vi.useFakeTimers()); // Vitest moves this line above the imports.

test('the draft is saved after a minute', async () => {
  const save = vi.fn();
  run(save, { delay: 60_000 });
  await vi.advanceTimersByTimeAsync(59_999);
  expect(save).not.toHaveBeenCalled();
  await vi.runAllTimersAsync();
  expect(save).toHaveBeenCalledTimes(1);
});
