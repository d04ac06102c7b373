import { useRef, useState } from 'react';
import { ticks } from './axis.js';
import { formatMs, formatNumber, plural } from './format.js';
import { useWidth } from './hooks.js';
import { ARROWS, nearest, neighbour } from './timeline/choice.js';
import { download } from './timeline/download.js';
import { describe, timelineRows } from './timeline/rows.jsx';
import { fits, Track } from './timeline/Track.jsx';
import { useZoom } from './timeline/zoom.js';
import './timeline/timeline.css';

/** @import { Recording } from 'slicewise/trace' */
/** @import { Choice } from './timeline/choice.js' */
/** @import { ExtraRow, Row } from './timeline/rows.jsx' */

const MAX_ZOOM = 16;
const SHORTEST_SPAN_MS = 1;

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
  const rows = timelineRows(recording, priorities, extraRows);
  const bars = rows.flatMap((row) => row.bars);
  const from = view.from ?? (bars.length > 0 ? Math.min(...bars.map((bar) => bar.start)) : 0);
  const span = Math.max(view.span ?? SHORTEST_SPAN_MS, ...bars.map((bar) => bar.end - from));
  const counts = `${plural(recording.slices.length, 'slice')} and ${plural(recording.runs.length, 'run')}`;

  return (
    <div className="timeline">
      {/* Another stretch of time starts afresh: shown whole, with no bar chosen. */}
      <Chart
        key={`${from} ${span}`}
        label={`Timeline of ${counts} over ${formatMs(span)}`}
        rows={rows}
        from={from}
        span={span}
        cursor={cursor}
        onDownload={() => download(name, recording, extraRows)}
      />
      {recording.dropped > 0 && (
        <p className="note timeline-dropped">
          The start is missing: the recording was full, and dropped its first{' '}
          {formatNumber(recording.dropped)} bars.
        </p>
      )}
    </div>
  );
}

/**
 * @param {object} props
 * @param {string} props.label
 * @param {Row[]} props.rows
 * @param {number} props.from
 * @param {number} props.span
 * @param {number | undefined} props.cursor
 * @param {() => void} props.onDownload
 */
function Chart({ label, rows, from, span, cursor, onDownload }) {
  const viewport = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [zoom, setZoom] = useZoom(viewport);
  const [choice, setChoice] = useState(/** @type {Choice | undefined} */ (undefined));
  const width = useWidth(viewport) * zoom;
  const scale = Math.max(width - 2, 0) / span;

  const barOf = (/** @type {Choice | undefined} */ which) =>
    which && rows.find((row) => row.key === which.row)?.bars[which.bar];
  const chosen = barOf(choice);

  /** @param {import('react').MouseEvent} event */
  function chooseByTap({ currentTarget, target, clientX }) {
    const tracks = [...currentTarget.querySelectorAll('.timeline-track')];
    const row = rows[tracks.findIndex((track) => track.contains(/** @type {Node} */ (target)))];
    const x = clientX - currentTarget.getBoundingClientRect().left + currentTarget.scrollLeft;
    setChoice(nearest(row, from + x / scale));
  }

  /** @param {import('react').KeyboardEvent} event */
  function chooseByKey(event) {
    const direction = ARROWS[event.key];
    if (!direction || event.altKey || event.metaKey) return;
    event.preventDefault();
    const next = neighbour(rows, choice, direction);
    setChoice(next);
    const bar = barOf(next);
    const view = event.currentTarget;
    if (bar) view.scrollLeft = (bar.start - from) * scale - view.clientWidth / 2;
  }

  return (
    <>
      <div className="timeline-labels" aria-hidden="true">
        {rows.map((row) => (
          <div key={row.key}>
            {row.label}
            {row.names && <span className="timeline-names">{row.names}</span>}
          </div>
        ))}
      </div>
      <div
        ref={viewport}
        className="timeline-viewport"
        role="img"
        aria-label={`${label}. The arrow keys go from bar to bar.`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard chooses its bars
        tabIndex={0}
        onClick={chooseByTap}
        onKeyDown={chooseByKey}
      >
        <div className="timeline-canvas" style={{ width: `${zoom * 100}%` }}>
          {ticks(span, width).map((time) => {
            const text = time === 0 ? '0 ms' : formatNumber(time);
            return (
              <div key={time} className="timeline-tick" style={{ left: time * scale }}>
                {fits(text, width - time * scale) && text}
              </div>
            );
          })}
          {rows.map((row) => (
            <Track
              key={row.key}
              row={row}
              axis={{ from, span, scale }}
              chosen={row.key === choice?.row ? choice.bar : undefined}
            />
          ))}
          {cursor !== undefined && (
            <div className="timeline-cursor" style={{ left: (cursor - from) * scale }} />
          )}
        </div>
      </div>
      <div className="timeline-tools">
        <p className={chosen ? 'timeline-details chosen' : 'timeline-details'} aria-live="polite">
          {chosen ? describe(chosen, from) : 'Press a bar for its details.'}
        </p>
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
        <button type="button" className="quiet" onClick={onDownload}>
          Download trace
        </button>
      </div>
    </>
  );
}
