import makeReadySource from 'c:scheduler/core.c#make_ready';
import scheduleSource from 'c:sw_core_schedule_as';
import { useState } from 'react';
import { flushSync } from 'react-dom';
import { startTrace } from 'slicewise/trace';
import { CSource } from '../shared/CSource.jsx';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { PRIORITIES, Priority } from '../shared/Priority.jsx';
import { revealWhole } from '../shared/reveal.js';
import { Timeline } from '../shared/Timeline.jsx';
import { onVirtualClock } from '../shared/virtual-clock.js';

const DELAY_MS = 1000;

/** The tasks' fields as they are scheduled, and once they have run. */
function sixTasks() {
  const { scheduler, spend, drain } = onVirtualClock();
  const trace = startTrace({ scheduler });
  const schedule = scheduler.unstable_scheduleCallback;
  const work = () => spend(10);
  const tasks = [
    ...PRIORITIES.map((priority) => schedule(priority, work)),
    schedule(scheduler.unstable_NormalPriority, work, { delay: DELAY_MS }),
  ];
  const before = tasks.map((task) => ({ ...task }));
  drain();
  return { before, after: tasks, recording: trace.stop() };
}

/** @param {{ tasks: import('slicewise').CallbackNode[] }} props */
function Fields({ tasks }) {
  /** @param {number} value @param {number} sortIndex */
  const cell = (value, sortIndex) => (
    <td className="number">{value === sortIndex ? <mark>{value}</mark> : value}</td>
  );
  return (
    <table className="fields">
      <thead>
        <tr>
          <th scope="col">id</th>
          <th scope="col">priorityLevel</th>
          <th scope="col" className="number">
            start
            <wbr />
            Time
          </th>
          <th scope="col" className="number">
            expiration
            <wbr />
            Time
          </th>
          <th scope="col" className="number">
            sortIndex
          </th>
        </tr>
      </thead>
      <tbody>
        {tasks.map(({ id, priorityLevel, startTime, expirationTime, sortIndex }) => (
          <tr key={id} data-priority={priorityLevel}>
            <th scope="row">{id}</th>
            <td>
              <Priority level={priorityLevel} />
            </td>
            {cell(startTime, sortIndex)}
            {cell(expirationTime, sortIndex)}
            {cell(sortIndex, sortIndex)}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function SixTasks() {
  const [result, setResult] = useState(/** @type {ReturnType<typeof sixTasks> | null} */ (null));
  const [waited, setWaited] = useState(false);
  const tasks = waited ? result?.after : result?.before;
  const delayed = tasks?.at(-1);

  /** @param {import('react').MouseEvent<HTMLButtonElement>} event */
  function schedule({ currentTarget: { form } }) {
    setWaited(false);
    flushSync(() => setResult(sixTasks()));
    revealWhole(form);
  }

  return (
    <Experiment label="Six tasks">
      <div className="controls">
        <Button className="primary" onClick={schedule}>
          Schedule six tasks
        </Button>
        <Button disabled={!result || waited} onClick={() => setWaited(true)}>
          Wait a second
        </Button>
      </div>
      {tasks ? (
        <Fields tasks={tasks} />
      ) : (
        <p className="placeholder">What will the delayed task’s deadline be, and its sort index?</p>
      )}
      <output className={delayed ? 'explanation' : 'no-result'}>
        {delayed &&
          (waited
            ? `Task ${delayed.id} moved to the task queue, and its sort index became its deadline, ${delayed.sortIndex}.`
            : `Five tasks are sorted by their deadlines. Task ${delayed.id} is sorted by its start, ${delayed.sortIndex}.`)}
      </output>
      {result && waited && <Timeline recording={result.recording} name="six-tasks" />}
      <CSource excerpts={[scheduleSource, makeReadySource]} />
    </Experiment>
  );
}
