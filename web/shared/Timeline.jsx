import { useRef, useState } from 'react';
import { toChromeTrace } from 'slicewise/trace';
import { ticks } from './axis.js';
import { formatMs, formatNumber, plural } from './format.js';
import { useWidth } from './hooks.js';
import { timelineRows } from './timeline-rows.jsx';
import './timeline.css';

/** @import { Recording } from 'slicewise/trace' */
/** @import { ExtraRow, Row } from './timeline-rows.jsx' */

const MAX_ZOOM = 16;
const SHORTEST_SPAN_MS = 1;
const PIXELS_PER_LETTER = 6.4;

/** @param {string} text @param {number} pixels */
const fits = (text, pixels) => pixels > text.length * PIXELS_PER_LETTER + 8;

/** @param {Recording} recording @param {string} name */
function download(recording, name) {
  const file = new Blob([toChromeTrace(recording)], { type: 'application/json' });
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = `slicewise-${name}.json`;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** @param {{ row: Row, from: number, scale: number }} props */
function Track({ row, from, scale }) {
  return (
    <div className="timeline-track" data-priority={row.priority}>
      {row.bars.map(({ start, end, kind, text = '', title }, index) => {
        const width = (end - start) * scale;
        return (
          <div
            // biome-ignore lint/suspicious/noArrayIndexKey: a coarse clock gives bars equal times
            key={index}
            className={`timeline-bar ${kind}`}
            style={{ left: (start - from) * scale, width: Math.max(width - 1, 1.5) }}
            title={title}
          >
            {fits(text, width) && text}
          </div>
        );
      })}
    </div>
  );
}

/**
 * Draws a recording of `slicewise/trace`, and offers it as a file.
 * @param {object} props
 * @param {Recording} props.recording
 * @param {string} props.name For the file: `slicewise-<name>.json`.
 * @param {ExtraRow[]} [props.extraRows] What happened outside the scheduler, on the same clock.
 * @param {number[]} [props.priorities] Rows to show even when they are empty.
 * @param {number} [props.from] The time at the left edge; by default, that of the first bar.
 * @param {number} [props.span] The least time to show, so that timelines can share a scale.
 * @param {number} [props.cursor] A time to mark with a line.
 */
export function Timeline({ recording, name, extraRows = [], priorities = [], cursor, ...view }) {
  const viewport = useRef(null);
  const [zoom, setZoom] = useState(1);
  const width = useWidth(viewport) * zoom;

  const rows = timelineRows(recording, priorities, extraRows);
  const bars = rows.flatMap((row) => row.bars);
  const from = view.from ?? (bars.length > 0 ? Math.min(...bars.map((bar) => bar.start)) : 0);
  const span = Math.max(view.span ?? SHORTEST_SPAN_MS, ...bars.map((bar) => bar.end - from));
  const scale = Math.max(width - 2, 0) / span;
  const counts = `${plural(recording.slices.length, 'slice')} and ${plural(recording.runs.length, 'run')}`;

  return (
    <div className="timeline">
      <div className="timeline-labels" aria-hidden="true">
        {rows.map((row) => (
          <div key={row.key}>{row.label}</div>
        ))}
      </div>
      <div
        ref={viewport}
        className="timeline-viewport"
        role="img"
        aria-label={`Timeline of ${counts} over ${formatMs(span)}`}
        tabIndex={zoom > 1 ? 0 : undefined}
      >
        <div className="timeline-canvas" style={{ width: `${zoom * 100}%` }}>
          {ticks(span, width).map((time) => {
            const label = time === 0 ? '0 ms' : formatNumber(time);
            return (
              <div key={time} className="timeline-tick" style={{ left: time * scale }}>
                {fits(label, width - time * scale) && label}
              </div>
            );
          })}
          {rows.map((row) => (
            <Track key={row.key} row={row} from={from} scale={scale} />
          ))}
          {cursor !== undefined && (
            <div className="timeline-cursor" style={{ left: (cursor - from) * scale }} />
          )}
        </div>
      </div>
      <div className="timeline-tools">
        <label>
          Zoom
          <input
            type="range"
            min={1}
            max={MAX_ZOOM}
            value={zoom}
            onChange={(event) => setZoom(event.target.valueAsNumber)}
          />
        </label>
        <button type="button" className="quiet" onClick={() => download(recording, name)}>
          Download trace
        </button>
      </div>
    </div>
  );
}
