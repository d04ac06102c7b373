import { sort } from 'slicewise/tasks';
import { expect, test, vi } from 'vitest';

test('a job needs no advancing of timers that were faked after the import', async () => {
  vi.useFakeTimers();
  expect(await sort(['b', 'a'])).toEqual(['a', 'b']);
  vi.useRealTimers();
});
