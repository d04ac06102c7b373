// Opens the page at the reader's place. The browser cannot: it goes by pixels, and goes there before
// the figures and the typefaces have changed the height of everything above.
import { recall, remember } from './session.js';

/** @typedef {{ element: Element, top: number }} Place An element, and where it is in the window. */

/** The parts of the page that are in its HTML, and so are the same after a reload. */
export const blocks = () => [...document.querySelectorAll('.masthead > *, main > * > *')];

const folds = () => [
  .../** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll('.fold')),
];

/** The first block that reaches into the window, by its index, and where its top is. */
export function readersPlace() {
  const boxes = blocks().map((block) => block.getBoundingClientRect());
  const block = boxes.findIndex(({ bottom }) => bottom > 0);
  return { block, top: boxes[block]?.top };
}

function rememberPlace() {
  const open = folds().map((fold) => fold.open);
  remember('place', { hash: location.hash, ...readersPlace(), open });
  history.scrollRestoration = 'manual';
}

/** Opens the fold that holds what the address names, and gives that element. */
function revealTarget() {
  // A section may keep data after its name, as in `#playground/v1/…`.
  const [name] = location.hash.slice(1).split('/');
  const target = document.getElementById(name);
  const fold = target?.closest('details');
  if (fold) fold.open = true;
  return fold ?? target;
}

/** Where the reader was before a reload or a step back, or else what the address names. */
function placeToOpen() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType('navigation')
  );
  const left = visit.type === 'navigate' ? null : recall('place');
  const block = left?.hash === location.hash ? blocks()[left.block] : undefined;
  if (block) {
    for (const [index, fold] of folds().entries()) fold.open = Boolean(left.open?.[index]);
    return { element: block, top: left.top };
  }
  const target = revealTarget();
  return target && { element: target, top: 0 };
}

/**
 * Goes to a place, and keeps it still while the page settles, until the reader does anything.
 * @param {Place} place
 */
export function hold({ element, top }) {
  let held = { height: 0, scrollY: 0 };
  const { hash } = location;
  function align() {
    // A new address can open a fold before its event arrives.
    if (location.hash !== hash) return;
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
  addEventListener('hashchange', revealTarget);
  addEventListener('pagehide', rememberPlace);
  // Steps back within the page are still the browser's to restore.
  addEventListener('pageshow', () =>
    setTimeout(() => {
      history.scrollRestoration = 'auto';
    }),
  );
}
