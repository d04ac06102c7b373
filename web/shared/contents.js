/** @param {string | undefined} name A section's. */
function mark(name) {
  const links = /** @type {NodeListOf<HTMLAnchorElement>} */ (
    document.querySelectorAll('.contents a')
  );
  for (const link of links) link.setAttribute('aria-current', String(link.hash === `#${name}`));
  const current = [...links].find((link) => link.hash === `#${name}`);
  document.querySelector('.to-contents span')?.replaceChildren(current?.textContent ?? '');

  // In a low window the contents scroll by themselves.
  const list = /** @type {Element} */ (document.querySelector('.contents > div'));
  if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
}

/** Marks the section that is being read in the table of contents. An exercise counts as its section. */
export function followReader() {
  /** @type {Set<Element>} */
  const onReadingLine = new Set();
  const observer = new IntersectionObserver(
    (changes) => {
      for (const { target, isIntersecting } of changes) {
        if (isIntersecting) onReadingLine.add(target);
        else onReadingLine.delete(target);
      }
      const [part] = onReadingLine;
      const name = part?.getAttribute('data-section') ?? part?.id;
      mark(name);
    },
    { rootMargin: '-30% 0px -69% 0px' },
  );
  for (const part of document.querySelectorAll('main > :is(section, [data-section])')) {
    observer.observe(part);
  }
}
