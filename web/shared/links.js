// After a link within the page and a step back, a browser restores the scroll but not the focus, so
// Tab would start at the top of the page.

/** @returns {HTMLAnchorElement[]} */
const links = () =>
  [...document.getElementsByTagName('a')].filter((link) => link.matches('[href^="#"]'));

export function returnFocusToLinks() {
  addEventListener('click', ({ target }) => {
    const followed = links().findIndex((link) => link.contains(/** @type {Node} */ (target)));
    if (followed >= 0) history.replaceState({ followed }, '');
  });
  addEventListener('hashchange', () => {
    links()[history.state?.followed]?.focus({ preventScroll: true });
    history.replaceState(null, '');
  });
}
