/**
 * For a button's `onMouseDown`, so that the reader can go on typing in a field.
 * @param {import('react').MouseEvent} event
 */
export const keepFocus = (event) => event.preventDefault();
