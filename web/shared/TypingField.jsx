/**
 * A press with the mouse on one of the experiment's buttons leaves the focus in the box, so that
 * the reader can go on typing.
 * @param {HTMLInputElement} input
 */
export function holdFocus(input) {
  const { form } = input;
  /** @param {MouseEvent} event */
  function refuseFocus(event) {
    const onButton = /** @type {Element} */ (event.target).closest('button');
    if (onButton && document.activeElement === input) event.preventDefault();
  }
  form?.addEventListener('mousedown', refuseFocus);
  return () => form?.removeEventListener('mousedown', refuseFocus);
}

/**
 * A full box of one letter looks frozen even when it is not, so a full box starts again.
 * @param {import('react').FormEvent<HTMLInputElement>} event
 */
function startAgainWhenFull({ currentTarget: input, nativeEvent }) {
  const { data, isComposing } = /** @type {InputEvent} */ (nativeEvent);
  if (!isComposing && input.scrollWidth > input.clientWidth) input.value = data ?? '';
}

/**
 * A text box in which the reader can feel whether the thread is free.
 * @param {{ label: string }} props
 */
export function TypingField({ label }) {
  return (
    <label className="field">
      <span>{label}</span>
      <input
        ref={holdFocus}
        type="text"
        autoComplete="off"
        spellCheck={false}
        placeholder="Hold a key here, then press a button"
        onInput={startAgainWhenFull}
      />
    </label>
  );
}
