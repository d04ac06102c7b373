import { useMemo, useRef, useState } from 'react';
import { Choices } from '../shared/Choices.jsx';
import { CSource } from '../shared/CSource.jsx';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { plural } from '../shared/format.js';
import { mount } from '../shared/mount.jsx';
import { usePlayback } from '../shared/playback.js';
import { Stepper } from '../shared/Stepper.jsx';
import { Timeline } from '../shared/Timeline.jsx';
import { Bits } from './Bits.jsx';
import { caption, sourcesFor } from './captions.js';
import { CASES, HANDLERS, TIMINGS } from './cases.js';
import { FiberTree } from './FiberTree.jsx';
import { samePlace, stepOf } from './frames.js';
import { OneTask } from './OneTask.jsx';
import { perform } from './perform.js';
import { Events, RootState, Tasks } from './RootState.jsx';
import { rowsOutsideTasks } from './timeline.js';
import { Walk } from './Walk.jsx';
import './lanes.css';

/** @import { Case, Handler, Happening } from './cases.js' */

const STEP_MS = 2600;
const MOST_EVENTS = 8;

/** @param {boolean} isFull @param {number} skipped */
function adviceOnEvents(isFull, skipped) {
  if (isFull) return `That makes ${MOST_EVENTS}. Choose a case to start over.`;
  if (skipped > 0) return `Your event waited its turn for ${plural(skipped, 'step')}`;
  return 'Add one of these events now';
}

/** @param {{ isFull: boolean, skipped: number, onAdd: (handler: Handler) => void }} props */
function AddEvent({ isFull, skipped, onAdd }) {
  return (
    <div className="controls lanes-events">
      {HANDLERS.map((handler) => (
        <Button
          key={handler.name}
          className="small"
          disabled={isFull}
          onClick={() => onAdd(handler)}
        >
          {handler.name}
        </Button>
      ))}
      <span className="label" aria-live="polite">
        {adviceOnEvents(isFull, skipped)}
      </span>
    </div>
  );
}

function Lanes() {
  const figure = useRef(null);
  const [chosen, setChosen] = useState(CASES[0]);
  const [script, setScript] = useState(chosen.script);
  const [version, setVersion] = useState(TIMINGS[0]);
  const { frames, recording } = useMemo(() => perform(script, version.timing), [script, version]);
  const extraRows = useMemo(() => rowsOutsideTasks(frames), [frames]);
  const playback = usePlayback(figure, frames.length, STEP_MS);
  const { position, seek } = playback;
  const frame = frames[position];
  // The event that the reader added last, and the step at which they added it.
  const [latest, setLatest] = useState(
    /** @type {{ added: Happening, position: number } | null} */ (null),
  );
  const showsLatest = latest && stepOf(latest.added, frames) === position;
  const skipped = showsLatest ? position - latest.position - 1 : 0;

  /** @param {Case} next */
  function chooseCase(next) {
    setChosen(next);
    setScript(next.script);
    seek(0);
  }

  /** @param {(typeof TIMINGS)[number]} next */
  function chooseTiming(next) {
    setVersion(next);
    seek(samePlace(frames, position, perform(script, next.timing).frames));
  }

  /** The event comes as soon as the thread is free. @param {Handler} handler */
  function addEvent(handler) {
    const added = { at: frame.time + 1, handler };
    const next = [...script, added];
    setScript(next);
    setLatest({ added, position });
    seek(stepOf(added, perform(next, version.timing).frames));
  }

  return (
    <Experiment ref={figure} label="Lanes and the root’s task">
      <div className="lanes-choices">
        <Choices label="Case" choices={CASES} chosen={chosen} onChoose={chooseCase} />
        <Choices label="Timing" choices={TIMINGS} chosen={version} onChoose={chooseTiming} />
      </div>
      <Stepper
        playback={playback}
        captions={frames.map((each) => caption(each, chosen.setUp))}
        time={frame.time}
        aboveCaption={
          <AddEvent isFull={script.length >= MOST_EVENTS} skipped={skipped} onAdd={addEvent} />
        }
      >
        <div className="lanes-state">
          <RootState frame={frame} />
          <FiberTree frame={frame} />
        </div>
        <div className="lanes-lists">
          <Tasks frame={frame} />
          <Events script={script} frames={frames} position={position} />
        </div>
        <output className="result">
          {frame.commits.length > 0
            ? `Committed: ${frame.commits.join(', then ')}.`
            : 'Nothing is committed yet.'}
        </output>
        {script.length > 0 && (
          <details className="drawer">
            <summary>The whole run as a timeline</summary>
            <Timeline
              recording={recording}
              name={`lanes-${chosen.name.toLowerCase().replaceAll(' ', '-')}`}
              extraRows={extraRows}
              from={0}
              cursor={frame.time}
            />
          </details>
        )}
        <CSource excerpts={sourcesFor(frame)} summary="The C behind this step" followsSteps />
      </Stepper>
    </Experiment>
  );
}

mount('lane-bits', <Bits />);
mount('lane-slot', <OneTask />);
mount('lane-walk', <Walk />);
mount('lanes', <Lanes />);
