// The keys of the search boxes. A key's event carries the time of the press, also when a busy thread
// delivers it late. The input event that follows does not.

/** Only these keys start a wait. The others, such as Tab, may never be released in the box. */
const EDITING_KEY = /^(.|Backspace|Delete|Process|Unidentified)$/u;

/** @type {number | undefined} */
let pressedAt;

/** @param {number | undefined} time */
export function notePress(time) {
  pressedAt = time;
}

/** When the key behind this input was pressed. Undefined if there was none, as for dictation. */
export function takePress() {
  const time = pressedAt;
  pressedAt = undefined;
  return time;
}

/** For a text box whose keys are timed. @type {import('react').ComponentProps<'input'>} */
export const NOTES_PRESSES = {
  onKeyDown: ({ key, timeStamp }) => notePress(EDITING_KEY.test(key) ? timeStamp : undefined),
  onKeyUp: () => notePress(undefined),
  onBlur: () => notePress(undefined),
};

/** What a timeline calls the key behind an input event. @param {Event} event */
export function nameOfKey(event) {
  const { data, inputType } = /** @type {Partial<InputEvent>} */ (event);
  if (data) return data.trim() || 'space';
  return inputType?.startsWith('delete') ? 'delete' : 'edit';
}

/** Adds a letter at the end of a box. @param {HTMLInputElement} input @param {string} letter */
export function typeLetter(input, letter) {
  // React would take an assignment to `value` for its own, and ignore the event.
  input.setRangeText(letter, input.value.length, input.value.length, 'end');
  input.dispatchEvent(new InputEvent('input', { bubbles: true, data: letter }));
}
