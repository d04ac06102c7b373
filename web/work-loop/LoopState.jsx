import { SW_DEFAULT_SLICE_MS } from '#constants';
import { QUESTIONS } from './reasons.js';

/** @import { Cell } from '../inspect/heaps.js' */
/** @import { Step } from './perform.js' */
/** @import { Plan } from './scenarios.js' */

/** The meter's full width, in slices. */
const METER_SLICES = 2.5;

/**
 * The loop's questions. Those above the one that settled this step were answered with no, and
 * those below it were not asked.
 * @param {{ settledBy: number | undefined }} props From 1.
 */
export function Questions({ settledBy = 0 }) {
  return (
    <ol className="loop-questions">
      {QUESTIONS.map(({ question, ifYes }, index) => (
        <li key={question} aria-current={index + 1 === settledBy ? 'step' : undefined}>
          <span>{question}</span>
          <b>
            {index + 1 < settledBy && 'no'}
            {index + 1 === settledBy && ifYes}
          </b>
        </li>
      ))}
    </ol>
  );
}

/** A heap's array is not sorted, but the reader should see who is next. @param {Cell[]} cells */
const inRunningOrder = (cells) =>
  cells.toSorted((a, b) => a.sortIndex - b.sortIndex || a.id - b.id);

/** @param {{ title: string, verb: string, cells: Cell[], plans: Plan[] }} props */
function Queue({ title, verb, cells, plans }) {
  return (
    <div>
      <p className="label">{title}</p>
      <ul className="loop-queue">
        {inRunningOrder(cells).map(({ id, priority, sortIndex, cancelled }) => (
          <li key={id} data-priority={priority} className={cancelled ? 'cancelled' : undefined}>
            <span className="priority">
              {cancelled ? <s>{plans[id - 1].name}</s> : plans[id - 1].name}
            </span>
            <small>
              #{id}, {verb} {sortIndex}
            </small>
          </li>
        ))}
        {cells.length === 0 && <li className="empty">Empty</li>}
      </ul>
    </div>
  );
}

/** @param {{ step: Step, plans: Plan[] }} props */
export function LoopState({ step: { time, sliceStart, ready, timers }, plans }) {
  const used = sliceStart === null ? 0 : time - sliceStart;
  const share = (/** @type {number} */ ms) => `${(ms / SW_DEFAULT_SLICE_MS / METER_SLICES) * 100}%`;
  return (
    <div className="loop-state">
      <div>
        <p className="label">
          {sliceStart === null
            ? 'The browser has the thread'
            : `This slice: ${used} of ${SW_DEFAULT_SLICE_MS} ms`}
        </p>
        <div className="slice-meter">
          <div className="used" style={{ width: share(used) }} />
          <i style={{ left: share(SW_DEFAULT_SLICE_MS) }} />
        </div>
      </div>
      <Queue title="Task queue, in running order" verb="due" cells={ready} plans={plans} />
      <Queue title="Timer queue" verb="starts" cells={timers} plans={plans} />
    </div>
  );
}
