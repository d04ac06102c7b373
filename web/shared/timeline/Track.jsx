import { describe } from './rows.jsx';

/** @import { Row } from './rows.jsx' */

const PIXELS_PER_LETTER = 6.4;

/** A name that is cut shorter than this says nothing. */
const LEAST_NAME_PIXELS = 44;

/** @param {string} text @param {number} pixels */
export const fits = (text, pixels) => pixels > text.length * PIXELS_PER_LETTER + 8;

/**
 * One row's bars. A name stands on its bar, or else beside it, or else is cut short.
 * @param {object} props
 * @param {Row} props.row
 * @param {{ from: number, span: number, scale: number }} props.axis
 * @param {number | undefined} props.chosen The place of the bar whose details are shown.
 */
export function Track({ row, axis: { from, span, scale }, chosen }) {
  return (
    <div className="timeline-track" data-priority={row.priority}>
      {row.bars.map((bar, index) => {
        const { start, end, kind, text = '' } = bar;
        const width = (end - start) * scale;
        const gap = ((row.bars[index + 1]?.start ?? from + span) - end) * scale;
        const isName = kind !== 'slice' && text !== '';
        const beside = isName && !fits(text, width) && fits(text, gap);
        const shown = beside || fits(text, width) || (isName && width > LEAST_NAME_PIXELS);
        return (
          <div
            // biome-ignore lint/suspicious/noArrayIndexKey: a coarse clock gives bars equal times
            key={index}
            className={`timeline-bar ${kind}${index === chosen ? ' chosen' : ''}`}
            style={{ left: (start - from) * scale, width: Math.max(width - 1, 1.5) }}
            title={describe(bar, from)}
          >
            {shown && <span className={beside ? 'beside' : undefined}>{text}</span>}
          </div>
        );
      })}
    </div>
  );
}
