// After a link within the page and a step back, a browser restores the scroll by pixels, though the
// link may have opened a fold above. It does not restore the focus, so Tab would start at the top.
import { blocks, hold, readersPlace } from './place.js';

/** @returns {HTMLAnchorElement[]} */
const links = () =>
  [...document.getElementsByTagName('a')].filter((link) => link.matches('[href^="#"]'));

export function returnToLinks() {
  addEventListener('click', ({ target }) => {
    const followed = links().findIndex(
      (link) => link.contains(/** @type {Node} */ (target)) && link.hash !== location.hash,
    );
    if (followed >= 0) history.replaceState({ followed, ...readersPlace() }, '');
  });
  addEventListener('hashchange', () => {
    const { followed, block, top } = history.state ?? {};
    links()[followed]?.focus({ preventScroll: true });
    const element = blocks()[block];
    if (element) hold({ element, top });
    history.replaceState(null, '');
  });
}
