import './run-bar.css';

/**
 * The progress of a timed run, and the way to stop it. It is fixed to the window, so that a reader
 * who has scrolled on still sees why the other experiments wait.
 * @param {{ run: import('./runs.js').ActiveRun }} props
 */
export function RunBar({ run: { label, blocks, stop, starter, meter } }) {
  /** @param {import('react').MouseEvent} event */
  function press({ currentTarget }) {
    // The button is about to go, and would take the keyboard's place on the page with it.
    if (document.activeElement === currentTarget && starter instanceof HTMLElement) {
      starter.focus({ preventScroll: true });
    }
    stop();
  }

  return (
    <div className="run-bar">
      <p role="status">
        <b>Running: {label}</b>
        <small>
          {blocks
            ? 'This run holds the thread, so not even a Stop button could answer.'
            : 'The other experiments wait, since they would disturb the timing.'}
        </small>
      </p>
      {!blocks && (
        <>
          <button type="button" aria-label="Stop" aria-keyshortcuts="Escape" onClick={press}>
            Stop <kbd>Esc</kbd>
          </button>
          <progress ref={meter} aria-label="Progress of the run" />
        </>
      )}
    </div>
  );
}
