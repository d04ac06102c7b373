import { useLayoutEffect, useState, useSyncExternalStore } from 'react';

/** @typedef {import('react').RefObject<Element | null>} ElementRef */

/** An element's width in pixels, so that a picture can be drawn to size. @param {ElementRef} ref */
export function useWidth(ref) {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = /** @type {Element} */ (ref.current);
    setWidth(element.clientWidth);
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, [ref]);
  return width;
}

/** Whether any of an element is in view. Animations pause when it is not. @param {ElementRef} ref */
export function useOnScreen(ref) {
  const [onScreen, setOnScreen] = useState(false);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((changes) => {
      setOnScreen(changes[changes.length - 1].isIntersecting);
    });
    observer.observe(/** @type {Element} */ (ref.current));
    return () => observer.disconnect();
  }, [ref]);
  return onScreen;
}

const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** @param {() => void} listener */
function onMotionChange(listener) {
  reducedMotion.addEventListener('change', listener);
  return () => reducedMotion.removeEventListener('change', listener);
}

/** For motion that a script drives. CSS animations and transitions are stopped in tokens.css. */
export const useReducedMotion = () =>
  useSyncExternalStore(onMotionChange, () => reducedMotion.matches);
