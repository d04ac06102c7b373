/**
 * A text box in which the reader can feel whether the thread is free.
 * @param {{ label: string }} props
 */
export function TypingField({ label }) {
  return (
    <label className="field">
      <span>{label}</span>
      <input
        type="text"
        maxLength={200}
        autoComplete="off"
        placeholder="Hold a key here, then press a button"
      />
    </label>
  );
}

/**
 * For a button's `onMouseDown`, so that the reader can go on typing.
 * @param {import('react').MouseEvent} event
 */
export const keepFocus = (event) => event.preventDefault();
