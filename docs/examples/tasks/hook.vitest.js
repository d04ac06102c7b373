// @vitest-environment jsdom
import { act, createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { useJob } from 'slicewise/react';
import { sort, whenIdle } from 'slicewise/tasks';
import { expect, test, vi } from 'vitest';

vi.stubGlobal('IS_REACT_ACT_ENVIRONMENT', true); // Testing Library does this for you.

function SortButton() {
  const { start, pending, value } = useJob((options) => sort(['b', 'a'], undefined, options));
  const text = pending ? 'Sorting…' : (value?.join() ?? 'Sort');
  return createElement('button', { type: 'button', onClick: () => start() }, text);
}

test('a click sorts', async () => {
  const container = document.createElement('div');
  act(() => createRoot(container).render(createElement(SortButton)));

  act(() => container.querySelector('button')?.click());
  expect(container.textContent).toBe('Sorting…');

  await act(whenIdle); // Runs the job to its end, and renders its result.
  expect(container.textContent).toBe('a,b');
});
