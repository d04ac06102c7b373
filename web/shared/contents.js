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
      for (const link of document.querySelectorAll('.contents a')) {
        link.setAttribute('aria-current', String(link.getAttribute('href') === `#${name}`));
      }
    },
    { rootMargin: '-30% 0px -69% 0px' },
  );
  for (const part of document.querySelectorAll('main > :is(section, [data-section])')) {
    observer.observe(part);
  }
}
