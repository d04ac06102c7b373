import { SW_PRIORITY_IDLE, SW_PRIORITY_NORMAL } from '#constants';
import { formatMs, plural } from '../shared/format.js';
import { Timeline } from '../shared/Timeline.jsx';

/** @import { Drawing } from './painter.js' */

/** The headline and the timeline both cover the slices from C's first to its last. @param {Drawing} drawing */
function figures({ recording }) {
  const ofC = recording.runs.filter((run) => run.priority === SW_PRIORITY_IDLE);
  const { start } = ofC[0];
  const { end } = ofC[ofC.length - 1];
  const slices = recording.slices.filter((slice) => slice.end > start && slice.start < end);
  const runs = recording.runs.filter((run) => run.start >= start && run.start < end);
  return {
    recording: { ...recording, slices, runs },
    time: end - start,
    renders: runs.filter((run) => run.priority === SW_PRIORITY_NORMAL).length,
    longestBlock: Math.max(...slices.map((slice) => slice.end - slice.start)),
  };
}

/** @param {Drawing} drawing */
function explain({ job, cancelledAt }) {
  const turns = job.sliced
    ? 'React’s renders have earlier deadlines than the picture, so each render went ahead of C’s next turn.'
    : 'C never asked whether to yield, so React waited for the whole picture.';
  if (cancelledAt.length === 0) return turns;
  const stale = plural(cancelledAt.length, 'stale picture');
  const row = `${cancelledAt.length > 1 ? 'the last ' : ''}at row ${cancelledAt.at(-1)}`;
  return `${turns} Before that, C cancelled ${stale}, ${row}. The figures are for the finished picture alone.`;
}

/** @param {{ drawing: Drawing | undefined }} props */
export function Result({ drawing }) {
  const measured = drawing && figures(drawing);
  return (
    <>
      <output className={measured ? 'result' : 'no-result'}>
        {measured && (
          <>
            Drawn in {formatMs(measured.time)}, in{' '}
            {plural(measured.recording.slices.length, 'slice')}{' '}
            <small>
              React ran {plural(measured.renders, 'task')} meanwhile. Longest block:{' '}
              {formatMs(measured.longestBlock)}.
            </small>
          </>
        )}
      </output>
      {measured && (
        <Timeline
          recording={measured.recording}
          name={`c-drawing-${drawing.job.sliced ? 'in-slices' : 'in-one-go'}`}
        />
      )}
      {drawing && <p className="explanation">{explain(drawing)}</p>}
    </>
  );
}
