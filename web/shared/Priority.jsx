import { TRACKS } from '../../js/trace/tracks.js';

/** From Immediate to Idle. */
export const PRIORITIES = [1, 2, 3, 4, 5];

/** @param {number} level */
export const priorityName = (level) => TRACKS[level];

/**
 * A priority's name, in its colour and with its shape.
 * @param {{ level: number }} props
 */
export function Priority({ level }) {
  return (
    <span className="priority" data-priority={level}>
      {priorityName(level)}
    </span>
  );
}
