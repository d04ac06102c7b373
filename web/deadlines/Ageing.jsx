import precedesSource from 'c:sw_task_precedes';
import { useMemo, useRef } from 'react';
import { startTrace } from 'slicewise/trace';
import { CSource } from '../shared/CSource.jsx';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { formatNumber } from '../shared/format.js';
import { Priority, priorityName } from '../shared/Priority.jsx';
import { usePlayback } from '../shared/playback.js';
import { revealWhole } from '../shared/reveal.js';
import { Timeline } from '../shared/Timeline.jsx';
import { onVirtualClock } from '../shared/virtual-clock.js';

/** @import { RecordedRun } from 'slicewise/trace' */

const AGE = { least: 4000, played: 4800, most: 5200, step: 50 };
const FRAME_MS = 130;

/** The stretch of time around now that the picture shows. */
const VIEW = { from: -350, to: 1150 };

/** @param {number} age Of the Normal task, when the UserBlocking one is scheduled. */
function meet(age) {
  const { scheduler, spend, drain } = onVirtualClock();
  const trace = startTrace({ scheduler });
  scheduler.unstable_scheduleCallback(scheduler.unstable_NormalPriority, function oldTask() {
    spend(2);
  });
  spend(age);
  scheduler.unstable_scheduleCallback(scheduler.unstable_UserBlockingPriority, function newTask() {
    spend(2);
  });
  drain();
  return trace.stop();
}

/** @param {number} fromNow */
const across = (fromNow) => Math.max(0, (fromNow - VIEW.from) / (VIEW.to - VIEW.from)) * 100;

/** @param {{ run: RecordedRun, now: number, first: boolean }} props */
function Lifetime({ run, now, first }) {
  const left = across(run.readyAt - now);
  const width = across(run.deadline - now) - left;
  return (
    <div className="lifetime" data-priority={run.priority}>
      <p>
        <Priority level={run.priority} /> deadline {formatNumber(run.deadline)}
        {run.overdue && <span className="overdue"> overdue</span>} {first && <b>runs first</b>}
      </p>
      <div
        className={left === 0 ? 'bar from-afar' : 'bar'}
        style={{ marginLeft: `${left}%`, width: `${width}%` }}
      />
    </div>
  );
}

/** @param {RecordedRun[]} runs */
function verdict([first, second]) {
  const lead = second.deadline - first.deadline;
  const reason =
    lead === 0
      ? 'the deadlines are equal, and its id is smaller'
      : `its deadline is ${formatNumber(lead)} ms earlier`;
  return `${priorityName(first.priority)} runs first: ${reason}.`;
}

export function Ageing() {
  const figure = useRef(null);
  const frameOf = (/** @type {number} */ age) => (age - AGE.least) / AGE.step;
  const frames = frameOf(AGE.most) + 1;
  const playback = usePlayback(figure, frames, FRAME_MS);
  const age = AGE.least + playback.position * AGE.step;
  const recording = useMemo(() => meet(age), [age]);

  function letItAge() {
    playback.play(0, frameOf(AGE.played));
    revealWhole(figure.current);
  }

  return (
    <Experiment ref={figure} label="Ageing">
      <div className="controls">
        <Button className="primary" onClick={letItAge}>
          Let it age to {formatNumber(AGE.played)} ms
        </Button>
        <label className="field age">
          <span>The Normal task has waited {formatNumber(age)} ms</span>
          <input
            type="range"
            min={AGE.least}
            max={AGE.most}
            step={AGE.step}
            value={age}
            onChange={(event) => playback.seek(frameOf(event.target.valueAsNumber))}
          />
        </label>
      </div>
      <div className="lifetimes">
        <div className="now" style={{ left: `${across(0)}%` }}>
          now: {formatNumber(age)}
        </div>
        {recording.runs
          .toSorted((a, b) => a.id - b.id)
          .map((run) => (
            <Lifetime key={run.id} run={run} now={age} first={run === recording.runs[0]} />
          ))}
      </div>
      <output className="explanation" aria-live={playback.playing ? 'off' : 'polite'}>
        {verdict(recording.runs)}
      </output>
      <details className="drawer">
        <summary>The two runs as a timeline</summary>
        <Timeline recording={recording} name="ageing" />
      </details>
      <CSource excerpts={[precedesSource]} />
    </Experiment>
  );
}
