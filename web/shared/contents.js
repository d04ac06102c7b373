import { settle } from './runs.js';

/** The browser goes to the address's section before the figures above it have pushed it down. */
export async function goToSectionOnceDrawn() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType('navigation')
  );
  // After a reload or a step back, the browser knows better where the reader was.
  if (visit.type !== 'navigate') return;
  await settle(0);
  await document.fonts.ready;
  document.querySelector(':target')?.scrollIntoView();
}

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
