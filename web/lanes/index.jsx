import { useMemo, useRef, useState } from 'react';
import { Choices } from '../shared/Choices.jsx';
import { CSource } from '../shared/CSource.jsx';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { mount } from '../shared/mount.jsx';
import { usePlayback } from '../shared/playback.js';
import { Stepper } from '../shared/Stepper.jsx';
import { Timeline } from '../shared/Timeline.jsx';
import { caption, SOURCES } from './captions.js';
import { CASES, HANDLERS, TIMINGS } from './cases.js';
import { FiberTree } from './FiberTree.jsx';
import { perform } from './perform.js';
import { RootState, Tasks } from './RootState.jsx';
import './lanes.css';

const STEP_MS = 2600;
const MOST_EVENTS = 8;

function Lanes() {
  const figure = useRef(null);
  const [chosen, setChosen] = useState(CASES[0]);
  const [script, setScript] = useState(chosen.script);
  const [version, setVersion] = useState(TIMINGS[0]);
  const { frames, recording } = useMemo(() => perform(script, version.timing), [script, version]);
  const playback = usePlayback(figure, frames.length, STEP_MS);
  const { position, seek } = playback;
  const frame = frames[position];
  const happened = script.filter(({ at }) => at <= frame.time);
  const isFull = happened.length >= MOST_EVENTS;

  /** @param {import('./cases.js').Case} next */
  function chooseCase(next) {
    setChosen(next);
    setScript(next.script);
    seek(0);
  }

  /** @param {(typeof TIMINGS)[number]} next */
  function chooseTiming(next) {
    setVersion(next);
    seek(0);
  }

  /**
   * The event comes as soon as the thread is free, in place of any that were still to come.
   * @param {import('./cases.js').Handler} handler
   */
  function addEvent(handler) {
    const next = [...happened, { at: frame.time + 1, handler }];
    const { frames: replayed } = perform(next, version.timing);
    setScript(next);
    seek(replayed.findLastIndex(({ moment }) => moment.type === 'update'));
  }

  return (
    <Experiment ref={figure} label="Lanes and the root’s task">
      <div className="lanes-choices">
        <Choices label="Case" choices={CASES} chosen={chosen} onChoose={chooseCase} />
        <Choices label="Timing" choices={TIMINGS} chosen={version} onChoose={chooseTiming} />
      </div>
      <Stepper playback={playback} length={frames.length} time={frame.time} />
      <p className="explanation lanes-caption" aria-live="polite">
        {caption(frame, chosen.setUp)}
      </p>
      <div className="lanes-state">
        <RootState frame={frame} />
        <FiberTree frame={frame} />
      </div>
      <div className="controls lanes-events">
        <span className="label">Add an event now</span>
        {HANDLERS.map((handler) => (
          <Button
            key={handler.name}
            className="small"
            disabled={isFull}
            onClick={() => addEvent(handler)}
          >
            {handler.name}
          </Button>
        ))}
        {isFull && <p className="note">That makes {MOST_EVENTS}. Go back, or choose a case.</p>}
      </div>
      <Tasks frame={frame} />
      <output className="result">
        {frame.commits.length > 0
          ? `Committed: ${frame.commits.join(', then ')}.`
          : 'Nothing is committed yet.'}
      </output>
      {recording.runs.length > 0 && (
        <details className="drawer">
          <summary>The whole run as a timeline</summary>
          <Timeline recording={recording} name="lanes" from={0} cursor={frame.time} />
        </details>
      )}
      <CSource excerpts={SOURCES[frame.moment.type]} summary="The C behind this step" />
    </Experiment>
  );
}

mount('lanes', <Lanes />);
