// A key's event carries the time of the press, also when a busy thread delivers it late. The input
// event that follows does not.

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
