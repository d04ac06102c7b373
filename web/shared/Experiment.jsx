import { useBusy } from './runs.js';

/** @import { ReactNode, Ref } from 'react' */

/**
 * The frame of an experiment. It is a form, so that its buttons can refuse invalid fields.
 * @param {object} props
 * @param {string} props.label Its name, for assistive technology.
 * @param {{ error?: string, hidden?: boolean }} [props.run] From `useRun`: adds its warnings.
 * @param {Ref<HTMLFormElement>} [props.ref]
 * @param {ReactNode} props.children
 */
export function Experiment({ label, run, ref, children }) {
  return (
    <form
      ref={ref}
      className="experiment"
      aria-label={label}
      aria-busy={useBusy()}
      onSubmit={(event) => event.preventDefault()}
    >
      {children}
      {run?.hidden && (
        <p className="notice" role="alert">
          This tab was hidden during the run. Browsers slow hidden tabs down, so run it again before
          you trust these timings.
        </p>
      )}
      {run?.error && (
        <p className="notice" role="alert">
          The run failed: {run.error}
        </p>
      )}
    </form>
  );
}

/**
 * A button that ignores presses while a timed run is under way or a field of its experiment is
 * invalid. It is never `disabled` in the DOM, which would drop the keyboard's focus.
 * @param {import('react').ComponentProps<'button'>} props The classes are primary, small and quiet.
 */
export function Button({ onClick, disabled = false, ...props }) {
  const ignored = useBusy() || disabled;
  /** @param {import('react').MouseEvent<HTMLButtonElement>} event */
  function press(event) {
    if (ignored || event.currentTarget.form?.reportValidity() === false) return;
    onClick?.(event);
  }
  return <button type="button" aria-disabled={ignored} onClick={press} {...props} />;
}
