// The parts of the figure that only the reader's own heap has.
import { useState } from 'react';
import { Button } from '../shared/Experiment.jsx';
import { formatNumber } from '../shared/format.js';
import { PRIORITIES, Priority, priorityName } from '../shared/Priority.jsx';
import { Timeline } from '../shared/Timeline.jsx';
import { HeapArray, HeapTree } from './HeapPicture.jsx';
import { DELAY_MS, WAIT_MS } from './sandbox.js';

/** @import { Action, Frame } from './sandbox.js' */

/** @param {{ onSchedule: (priority: number, delay: number) => void }} props */
function Schedule({ onSchedule }) {
  const [delayed, setDelayed] = useState(false);
  return (
    <fieldset>
      <legend className="label">Schedule a task</legend>
      <div className="controls schedule">
        {PRIORITIES.map((priority) => (
          <Button
            key={priority}
            className="small"
            aria-label={`Schedule ${priorityName(priority)}`}
            onClick={() => onSchedule(priority, delayed ? DELAY_MS : 0)}
          >
            <Priority level={priority} />
          </Button>
        ))}
        <label>
          <input type="checkbox" onChange={(event) => setDelayed(event.target.checked)} /> delay by{' '}
          {formatNumber(DELAY_MS)} ms
        </label>
      </div>
    </fieldset>
  );
}

/** @param {{ onAct: (action: Action) => void, onStartOver: () => void }} props */
export function Actions({ onAct, onStartOver }) {
  return (
    <div className="heap-actions">
      <Schedule
        onSchedule={(priority, delay) => onAct((sandbox) => sandbox.schedule(priority, delay))}
      />
      <div className="controls">
        <Button className="small" onClick={() => onAct((sandbox) => sandbox.runNext())}>
          Run the next
        </Button>
        <Button className="small" onClick={() => onAct((sandbox) => sandbox.wait())}>
          Wait {formatNumber(WAIT_MS)} ms
        </Button>
        <Button className="small" onClick={onStartOver}>
          Start over
        </Button>
      </div>
    </div>
  );
}

/** @param {{ frame: Frame, onCancel: (id: number) => void }} props */
export function Queues({ frame: { cells, timers, moving, time }, onCancel }) {
  return (
    <div className="queues">
      <div>
        <p className="label">Task queue, by deadline. Press a task to cancel it</p>
        <HeapTree cells={cells} moving={moving} now={time} onCancel={onCancel} leastRows={3} />
      </div>
      <div className="timer-queue" data-empty={timers.length === 0}>
        <p className="label">Timer queue, by start</p>
        <HeapTree cells={timers} moving={moving} onCancel={onCancel} leastRows={1} />
      </div>
      <div className="as-array">
        <p className="label">The task queue, as an array</p>
        <HeapArray cells={cells} moving={moving} now={time} />
      </div>
    </div>
  );
}

/** @param {{ frame: Frame }} props */
export function Runs({ frame: { recording, time } }) {
  return (
    <details className="drawer">
      <summary>What has run, as a timeline</summary>
      {recording.runs.length > 0 ? (
        <Timeline recording={recording} name="heap" from={0} span={time + WAIT_MS / 2} />
      ) : (
        <p className="note">No task has run yet.</p>
      )}
    </details>
  );
}
