import { useLayoutEffect, useRef, useState } from 'react';

/**
 * The magnification of a viewport that scrolls sideways. A change keeps what is in the middle of
 * the view in the middle.
 * @param {import('react').RefObject<HTMLElement | null>} viewport
 * @returns {[number, (zoom: number) => void]}
 */
export function useZoom(viewport) {
  const [zoom, setZoom] = useState(1);
  /** As a share of the whole width. */
  const middle = useRef(0.5);

  useLayoutEffect(() => {
    const view = /** @type {HTMLElement} */ (viewport.current);
    if (zoom > 1) view.scrollLeft = (middle.current * zoom - 0.5) * view.clientWidth;
  }, [viewport, zoom]);

  /** @param {number} next */
  function change(next) {
    const view = /** @type {HTMLElement} */ (viewport.current);
    middle.current = (view.scrollLeft + view.clientWidth / 2) / view.scrollWidth;
    setZoom(next);
  }
  return [zoom, change];
}
