import { Priority } from '../shared/Priority.jsx';
import { stepOf } from './frames.js';
import { LANES, lanesIn } from './lane-names.js';

/** @import { Happening } from './cases.js' */
/** @import { Frame } from './frames.js' */

/**
 * The lanes of a set as tags.
 * @param {{ set: number, named?: boolean }} props
 */
export function LaneTags({ set, named = false }) {
  if (set === 0) return <span className="no-lanes">0</span>;
  return lanesIn(set).map(({ value, name, priority }) => (
    <span key={value} className="lane-tag" data-priority={priority} title={name}>
      {named ? `${name} ${value}` : value}
    </span>
  ));
}

/** @param {{ label: string, set: number, children?: import('react').ReactNode }} props */
export function LaneBits({ label, set, children }) {
  return (
    <div className="lane-set">
      <p className="label">{label}</p>
      <div className="lane-bits" aria-hidden="true">
        {LANES.toReversed().map(({ value, priority }) => (
          <span key={value} data-priority={priority} className={set & value ? 'set' : undefined}>
            {set & value ? 1 : 0}
          </span>
        ))}
      </div>
      {children}
    </div>
  );
}

/** @param {{ label: string, set: number }} props */
export function LaneSet({ label, set }) {
  return (
    <LaneBits label={label} set={set}>
      <p className="lane-tags">
        <LaneTags set={set} named />
      </p>
    </LaneBits>
  );
}

/** @param {{ frame: Frame }} props */
export function Slot({ frame: { slot, tasks } }) {
  const task = tasks.find(({ id }) => id === slot.task);
  return (
    <div>
      <p className="label">The root’s one slot</p>
      <dl className="root-slot" data-priority={task?.priority}>
        <dt>callbackNode</dt>
        <dd>
          {task ? (
            <>
              task {task.id}, <Priority level={task.priority} />
            </>
          ) : (
            <span className="no-lanes">null</span>
          )}
        </dd>
        <dt>callbackPriority</dt>
        <dd>
          <LaneTags set={slot.lane} named />
        </dd>
      </dl>
    </div>
  );
}

/** @param {{ frame: Frame }} props */
export function RootState({ frame }) {
  return (
    <div className="root-state">
      <LaneSet label="pendingLanes" set={frame.pending} />
      <LaneSet label="Being rendered" set={frame.rendering} />
      <Slot frame={frame} />
    </div>
  );
}

/** @param {{ frame: Frame }} props */
export function Tasks({ frame: { tasks } }) {
  return (
    <div>
      <p className="label">Every task so far</p>
      <ol className="root-tasks">
        {tasks.length === 0 && <li className="no-lanes">None</li>}
        {tasks.map(({ id, priority, status }) => (
          <li key={id} data-priority={priority} data-status={status}>
            {id} <Priority level={priority} /> <small>{status}</small>
          </li>
        ))}
      </ol>
    </div>
  );
}

/**
 * The events of the script, in the order that they come.
 * @param {{ script: Happening[], frames: Frame[], position: number }} props
 */
export function Events({ script, frames, position }) {
  const events = script
    .map((happening) => ({ name: happening.handler.name, step: stepOf(happening, frames) }))
    .sort((a, b) => a.step - b.step);
  return (
    <div>
      <p className="label">Events</p>
      <ol className="root-tasks root-events">
        {events.length === 0 && <li className="no-lanes">None</li>}
        {events.map(({ name, step }) => (
          <li key={step} data-status={step <= position ? 'finished' : 'queued'}>
            {name} <small>{step <= position ? 'handled' : 'to come'}</small>
          </li>
        ))}
      </ol>
    </div>
  );
}
