// A button or an editor is often the last thing on the screen, and its result would go unseen.

const smallScreen = matchMedia('(max-width: 40rem), (max-height: 30rem)');

/** How much of the screen is given to a result, and to the picture or the log that follows it. */
const SHARE_OF_SCREEN = 0.45;

/** Above the bar that leads to the contents, where there is one. */
const footOfScreen = () =>
  innerHeight - Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingBottom);

/** @param {Element} frame */
const resultsIn = (frame) => [
  ...frame.querySelectorAll(':is(output, .result, .notice, .explanation):not(.visually-hidden)'),
];

/**
 * Call it before an experiment gets a result, and call the function that it returns afterwards.
 * That scrolls the new result into view, unless the reader has scrolled or is typing in a text box.
 * @param {Element} frame
 */
export function expectResult(frame) {
  const { top, bottom } = frame.getBoundingClientRect();
  // A run begins a moment after its button was pressed, and the reader may have left by then.
  const hasLeft = top > innerHeight || bottom < 0;
  const old = resultsIn(frame).map((each) => each.textContent);
  return function reveal() {
    const scrolled = hasLeft || Math.abs(frame.getBoundingClientRect().top - top) > 1;
    if (scrolled || frame.querySelector('.field:not(.number-field) :focus')) return;
    const result = resultsIn(frame).find((each) => !old.includes(each.textContent));
    if (!result) return;
    const box = result.getBoundingClientRect();
    const foot = footOfScreen();
    // On a large screen, a scroll would take the buttons from under the mouse.
    if (!smallScreen.matches && box.bottom <= foot) return;
    const room = Math.min(
      innerHeight * SHARE_OF_SCREEN,
      frame.getBoundingClientRect().bottom - box.top,
    );
    scrollBy(0, Math.max(box.top + room - foot, 0));
  };
}

/** For something short, whose result needs no run. @param {Element | null} element */
export function revealWhole(element) {
  element?.scrollIntoView({ block: 'nearest' });
}
