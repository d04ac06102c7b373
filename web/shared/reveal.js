// On a phone, a button is often the last thing on the screen, and its result would go unseen.

const smallScreen = matchMedia('(max-width: 40rem), (max-height: 30rem)');

/** How much of the screen is given to a result, and to the picture or the log that follows it. */
const SHARE_OF_SCREEN = 0.45;

/** @param {Element} frame */
const resultsIn = (frame) => [
  ...frame.querySelectorAll(':is(output, .result, .notice, .explanation):not(.visually-hidden)'),
];

/**
 * Call it before an experiment gets a result, and call the function that it returns afterwards.
 * That scrolls the new result into view, unless the reader has scrolled or is typing in a field.
 * @param {Element} frame
 */
export function expectResult(frame) {
  const { top, bottom } = frame.getBoundingClientRect();
  // A run begins a moment after its button was pressed, and the reader may have left by then.
  const hasLeft = top > innerHeight || bottom < 0;
  const old = resultsIn(frame).map((each) => each.textContent);
  return function reveal() {
    const scrolled = hasLeft || Math.abs(frame.getBoundingClientRect().top - top) > 1;
    if (!smallScreen.matches || scrolled || frame.querySelector('.field :focus')) return;
    const result = resultsIn(frame).find((each) => !old.includes(each.textContent));
    if (!result) return;
    const room = Math.min(
      innerHeight * SHARE_OF_SCREEN,
      frame.getBoundingClientRect().bottom - result.getBoundingClientRect().top,
    );
    scrollBy(0, Math.max(result.getBoundingClientRect().top + room - innerHeight, 0));
  };
}

/** For something short, whose result needs no run. @param {Element | null} element */
export function revealWhole(element) {
  if (smallScreen.matches) element?.scrollIntoView({ block: 'nearest' });
}
