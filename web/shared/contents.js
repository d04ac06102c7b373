/** Marks the section that is being read in the table of contents. */
export function followReader() {
  const readingLine = { rootMargin: '-30% 0px -69% 0px' };
  const observer = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) {
      const link = document.querySelector(`.contents a[href="#${target.id}"]`);
      link?.setAttribute('aria-current', String(isIntersecting));
    }
  }, readingLine);
  for (const section of document.querySelectorAll('main > section')) observer.observe(section);
}
