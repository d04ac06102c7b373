// Opens the page at the reader's place. The browser cannot: it goes by pixels, and goes there before
// the figures and the typefaces have changed the height of everything above.
import { recall, remember } from './session.js';

/** @typedef {{ element: Element, top: number }} Place An element, and where it is in the window. */

/** The parts of the page that are in its HTML, and so are the same after a reload. */
const blocks = () => [...document.querySelectorAll('.masthead > *, main > * > *')];

function rememberPlace() {
  const boxes = blocks().map((block) => block.getBoundingClientRect());
  const block = boxes.findIndex(({ bottom }) => bottom > 0);
  remember('place', { hash: location.hash, block, top: boxes[block]?.top });
  history.scrollRestoration = 'manual';
}

/** Where the reader was before a reload or a step back, or else what the address names. */
function placeToOpen() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType('navigation')
  );
  const left = visit.type === 'navigate' ? null : recall('place');
  const block = left?.hash === location.hash ? blocks()[left.block] : undefined;
  if (block) return { element: block, top: left.top };
  // A section may keep data after its name, as in `#playground/v1/…`.
  const [name] = location.hash.slice(1).split('/');
  const target = document.getElementById(name);
  return target && { element: target, top: 0 };
}

/** Keeps a place still while the page settles, until the reader does anything. @param {Place} place */
function hold({ element, top }) {
  let held = { height: 0, scrollY: 0 };
  function align() {
    const box = element.getBoundingClientRect();
    // A figure comes back without its results, and may no longer reach down into the window.
    scrollBy(0, box.top - (top + box.height > 0 ? top : 0));
    held = { height: document.body.offsetHeight, scrollY };
  }
  const resizes = new ResizeObserver(align);
  resizes.observe(document.body);

  const listening = new AbortController();
  const options = { signal: listening.signal, passive: true };
  function release() {
    resizes.disconnect();
    listening.abort();
  }
  for (const type of ['wheel', 'pointerdown', 'keydown', 'hashchange']) {
    addEventListener(type, release, options);
  }
  // Dragging the scrollbar shows only as a scroll that no change of height explains.
  const scrolledByReader = () =>
    document.body.offsetHeight === held.height && scrollY !== held.scrollY;
  addEventListener('scroll', () => scrolledByReader() && release(), options);
}

export function keepReadersPlace() {
  const place = placeToOpen();
  if (place) hold(place);
  addEventListener('pagehide', rememberPlace);
  // Steps back within the page are still the browser's to restore.
  addEventListener('pageshow', () =>
    setTimeout(() => {
      history.scrollRestoration = 'auto';
    }),
  );
}
