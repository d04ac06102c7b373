import { Priority } from '../shared/Priority.jsx';
import { Timeline } from '../shared/Timeline.jsx';

/** @import { Report } from './probe.jsx' */

/** React 19.3's, for the lanes that these updates can get. Any other bit is one of the transitions'. */
const LANE_NAMES = new Map([
  [2, 'Sync'],
  [8, 'InputContinuous'],
  [32, 'Default'],
]);

/** The frames that tell the paths apart. @type {Record<string, string>} */
const LANDMARKS = {
  processRootScheduleInMicrotask: 'a microtask',
  performWorkUntilDeadline: 'a slice',
  performSyncWorkOnRoot: 'with no task',
  performWorkOnRootViaSchedulerTask: 'the root’s task',
  workLoopSync: 'never yields',
  workLoopConcurrentByScheduler: 'asks shouldYield',
};

/** "Default lane, a Normal task, unsliced". @param {{ report: Report | undefined }} props */
export function Verdict({ report }) {
  if (!report) return null;
  const { lane, task, stack, slices } = report;
  const untasked = stack.includes('processRootScheduleInMicrotask') ? 'a microtask' : 'no task';
  return (
    <>
      <b>{LANE_NAMES.get(lane) ?? 'Transition'}</b> lane,{' '}
      {task ? (
        <>
          a <Priority level={task.priority} /> task
        </>
      ) : (
        <b>{untasked}</b>
      )}
      , {slices > 1 ? <b>in {slices} slices</b> : 'unsliced'}
    </>
  );
}

/** @param {{ name: string, report: Report }} props */
export function Findings({ name, report: { stack, recording, stretches, updatedAt } }) {
  return (
    <>
      <div>
        <p className="label">{name}: the stack during the render, from the outside in</p>
        <ol className="call-stack">
          {stack.map((frame, depth) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a frame is known by its depth
            <li key={depth} className={frame in LANDMARKS ? 'landmark' : undefined}>
              <code style={{ paddingLeft: `calc(${depth} * var(--indent))` }}>{frame}</code>
              {frame in LANDMARKS && <small>{LANDMARKS[frame]}</small>}
            </li>
          ))}
        </ol>
      </div>
      <Timeline
        recording={recording}
        name={`react-${name.toLowerCase().replaceAll(' ', '-')}`}
        extraRows={[
          { label: 'Update', marks: [{ start: updatedAt }] },
          { label: 'Rendering', marks: stretches },
        ]}
      />
    </>
  );
}
