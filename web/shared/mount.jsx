import { createRoot } from 'react-dom/client';

/**
 * Renders an experiment into `<div data-experiment="name">`. Each has a React root of its own, so
 * that one's updates never share a lane or a task with another's.
 * @param {string} name
 * @param {import('react').ReactNode} experiment
 */
export function mount(name, experiment) {
  const container = document.querySelector(`[data-experiment="${name}"]`);
  if (!container) throw new Error(`The page has no place for the experiment "${name}"`);
  createRoot(container).render(experiment);
}
