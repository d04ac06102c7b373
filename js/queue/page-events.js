// What happens to the page: it gets input, is hidden, goes away, or comes back from the cache.
// The C library includes this file too, so it follows the rules in src/library/emscripten/link.js.

const hasPage = () => typeof document === 'object' && document !== null;

/**
 * This and the functions whose names start with `on` return a function that stops listening.
 * @type {(type: string, listener: (event: any) => void, options?: AddEventListenerOptions) => () => void}
 */
function listenToWindow(type, listener, options) {
  if (typeof addEventListener !== 'function') return () => {};
  addEventListener(type, listener, options);
  // A test's jsdom may be gone by then.
  return () => {
    if (typeof removeEventListener === 'function') removeEventListener(type, listener, options);
  };
}

const PRESSES = ['keydown', 'input', 'pointerdown'];
const SCROLLS = ['wheel', 'touchmove', 'scroll'];

/** @param {(isScroll: boolean) => void} listener */
export function onInput(listener) {
  /** @param {any} event */
  function onEvent(event) {
    if (PRESSES.includes(event.type)) listener(false);
    // A text field that is full scrolls at every key, and no browser rations frames for that.
    else if (!('selectionStart' in event.target)) listener(true);
  }
  const options = { capture: true, passive: true };
  const stops = PRESSES.concat(SCROLLS).map((type) => listenToWindow(type, onEvent, options));
  return () => stops.forEach((stop) => void stop());
}

/** @param {() => void} listener */
export const onPageHide = (listener) => listenToWindow('pagehide', listener);

/**
 * Firefox drops the messages and posted tasks that are under way when a page enters the cache. So
 * whoever waits for one must ask again.
 * @param {() => void} askAgain
 */
export const onPageReturn = (askAgain) =>
  listenToWindow('pageshow', (event) => event.persisted && askAgain());

/**
 * Jest's and Vitest's fakes have these marks. A test would have to advance them past every wait. And
 * once jsdom has asked them for a frame that is not let come, its frames end for good.
 */
export const hasFakeTimers = () =>
  typeof setTimeout === 'function' && ('clock' in setTimeout || '_isMockFunction' in setTimeout);

const isForeignIframe = () => typeof top === 'object' && top !== self && !self.frameElement;

/** Known only while somebody listens. */
let isOffScreen = false;

/** Whether no frame is to be expected. Browsers also slow the timers that would end a wait for one. */
export const framesRest = () => (hasPage() && document.hidden) || isOffScreen || hasFakeTimers();

/**
 * A browser also stops the frames of an iframe from another origin while it is off the screen.
 * @param {() => void} listener Called when `framesRest` may have changed.
 */
export function onVisibilityChange(listener) {
  if (!hasPage() || !document.addEventListener) return () => {};
  document.addEventListener('visibilitychange', listener);
  /** @type {IntersectionObserver | undefined} */
  let observer;
  if (typeof IntersectionObserver === 'function' && isForeignIframe()) {
    observer = new IntersectionObserver((entries) => {
      isOffScreen = !entries[entries.length - 1].isIntersecting;
      listener();
    });
    observer.observe(document.documentElement);
  }
  return () => {
    document.removeEventListener('visibilitychange', listener);
    if (observer) observer.disconnect();
    isOffScreen = false;
  };
}
