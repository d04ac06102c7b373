import { createContext, use, useImperativeHandle, useRef } from 'react';
import { RunBar } from './RunBar.jsx';
import { useActiveRun } from './runs.js';

/** @import { ComponentProps, ReactNode, Ref } from 'react' */
/** @import { ActiveRun, Run } from './runs.js' */

/** Whether the run under way belongs to the frame around a button. */
const OwnRun = createContext(false);

/** @param {ActiveRun} run */
const reasonToWait = ({ label }) => `Waits until “${label}” has finished`;

/**
 * The frame of an experiment. It is a form, so that its buttons can refuse invalid fields.
 * @param {object} props
 * @param {string} props.label Its name, for assistive technology and for the bar of its runs.
 * @param {Run} [props.run] From `useRun`: adds its progress, its Stop button and its warnings.
 * @param {Ref<HTMLFormElement>} [props.ref]
 * @param {ReactNode} props.children
 */
export function Experiment({ label, run = {}, ref, children }) {
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  const element = () => /** @type {HTMLFormElement} */ (form.current);
  useImperativeHandle(ref, element);
  useImperativeHandle(run.frame, element);
  const active = useActiveRun();

  return (
    <form
      ref={form}
      className="experiment"
      aria-label={label}
      aria-busy={active !== null}
      // The old results are gone during a run, and the page below must not jump into their place.
      style={{ minHeight: run.height }}
      onSubmit={(event) => event.preventDefault()}
    >
      <OwnRun value={Boolean(run.own)}>{children}</OwnRun>
      {run.own && <RunBar run={run.own} />}
      {active && active.label !== label && <p className="waiting">{reasonToWait(active)}</p>}
      {run.stopped && (
        <p className="note stopped" role="status">
          You stopped the run. Only finished measurements are shown.
        </p>
      )}
      {run.hidden && (
        <p className="notice" role="alert">
          This tab was hidden during the run. Browsers slow hidden tabs down, so run it again before
          you trust these timings.
        </p>
      )}
      {run.error && (
        <p className="notice" role="alert">
          The run failed: {run.error}
        </p>
      )}
    </form>
  );
}

/**
 * A button that ignores presses while a timed run is under way or a field of its experiment is
 * invalid. It is never `disabled` in the DOM, which would drop the keyboard's focus. The classes
 * are primary, small and quiet. With `duringOwnRun`, only other experiments' runs hold it back.
 * @param {ComponentProps<'button'> & { duringOwnRun?: boolean }} props
 */
export function Button({ onClick, disabled = false, duringOwnRun = false, ...props }) {
  const active = useActiveRun();
  const awaited = use(OwnRun) && duringOwnRun ? null : active;
  const ignored = awaited !== null || disabled;
  /** @param {import('react').MouseEvent<HTMLButtonElement>} event */
  function press(event) {
    if (ignored || event.currentTarget.form?.reportValidity() === false) return;
    onClick?.(event);
  }
  return (
    <button
      type="button"
      aria-disabled={ignored}
      title={awaited ? reasonToWait(awaited) : undefined}
      onClick={press}
      {...props}
    />
  );
}
