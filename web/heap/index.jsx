import popSource from 'c:sw_heap_pop';
import pushSource from 'c:sw_heap_push';
import cancelSource from 'c:sw_queues_cancel';
import precedesSource from 'c:sw_task_precedes';
import { useRef, useState } from 'react';
import { Choices } from '../shared/Choices.jsx';
import { CSource } from '../shared/CSource.jsx';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { Explanation } from '../shared/Explanation.jsx';
import { formatNumber } from '../shared/format.js';
import { mount } from '../shared/mount.jsx';
import { PRIORITIES, Priority, priorityName } from '../shared/Priority.jsx';
import { usePlayback } from '../shared/playback.js';
import { Timeline } from '../shared/Timeline.jsx';
import { HeapArray, HeapTree } from './HeapPicture.jsx';
import { PRESETS } from './presets.js';
import { DELAY_MS, Sandbox, WAIT_MS } from './sandbox.js';
import './heap.css';

/** @import { Outcome } from './frames.js' */

const FRAME_MS = 1100;
const FREE_PLAY = { name: 'Your own tasks' };
const OPENING = 'Three tasks were scheduled at 0 ms.';

/** @param {{ result: string, caption: string }} props */
function Commentary({ result, caption }) {
  return (
    <div className="commentary">
      <output className="result">{result}</output>
      <Explanation>{caption}</Explanation>
    </div>
  );
}

/** @param {{ preset: typeof PRESETS[number] }} props */
function Preset({ preset }) {
  const figure = useRef(null);
  const [{ frames, result }] = useState(preset.play);
  const [asked, setAsked] = useState(false);
  const playback = usePlayback(figure, frames.length, FRAME_MS);
  const { ready, moving, caption } = frames[playback.position];

  function play() {
    setAsked(true);
    playback.play(1);
  }

  return (
    <div ref={figure} className="stack">
      <div className="controls">
        <Button className="primary" onClick={play}>
          {preset.action}
        </Button>
        <Button disabled={playback.atEnd} onClick={() => playback.seek(playback.position + 1)}>
          One move
        </Button>
      </div>
      <Commentary result={asked || playback.atEnd ? result : preset.question} caption={caption} />
      <div className="bare-heap">
        <HeapTree cells={ready} moving={moving} leastRows={3} />
      </div>
      <div>
        <p className="label">The same heap, as an array</p>
        <HeapArray cells={ready} moving={moving} />
      </div>
    </div>
  );
}

function FreePlay() {
  const figure = useRef(null);
  const [sandbox, setSandbox] = useState(() => new Sandbox());
  const [outcome, setOutcome] = useState(() => sandbox.outcome(OPENING));
  const [delayed, setDelayed] = useState(false);
  const playback = usePlayback(figure, outcome.frames.length, FRAME_MS);
  const { ready, timers, moving, caption } = outcome.frames[playback.position];
  const now = sandbox.machine.time;

  /** @param {Outcome} next */
  function show(next) {
    setOutcome(next);
    playback.play(0);
  }

  function startOver() {
    const fresh = new Sandbox();
    setSandbox(fresh);
    show(fresh.outcome(OPENING));
  }

  const cancel = (/** @type {number} */ id) => show(sandbox.cancel(id));

  return (
    <div ref={figure} className="stack">
      <fieldset>
        <legend className="label">Schedule a task</legend>
        <div className="controls schedule">
          {PRIORITIES.map((priority) => (
            <Button
              key={priority}
              className="small"
              aria-label={`Schedule ${priorityName(priority)}`}
              onClick={() => show(sandbox.schedule(priority, delayed ? DELAY_MS : 0))}
            >
              <Priority level={priority} />
            </Button>
          ))}
          <label>
            <input type="checkbox" onChange={(event) => setDelayed(event.target.checked)} /> with a
            delay of {formatNumber(DELAY_MS)} ms
          </label>
        </div>
      </fieldset>
      <div className="controls">
        <Button className="primary" onClick={() => show(sandbox.runNext())}>
          Run the next
        </Button>
        <Button onClick={() => show(sandbox.wait())}>Wait {formatNumber(WAIT_MS)} ms</Button>
        <Button onClick={startOver}>Start over</Button>
        <p className="clock">
          <span className="label">Clock</span> {formatNumber(now)} ms
        </p>
      </div>
      <Commentary result={outcome.result} caption={caption} />
      <div className="queues">
        <div>
          <p className="label">Task queue, by deadline. Press a task to cancel it</p>
          <HeapTree cells={ready} moving={moving} now={now} onCancel={cancel} leastRows={3} />
        </div>
        <div className="timer-queue">
          <p className="label">Timer queue, by start</p>
          <HeapTree cells={timers} moving={moving} onCancel={cancel} leastRows={1} />
        </div>
        <div className="as-array">
          <p className="label">The task queue, as an array</p>
          <HeapArray cells={ready} moving={moving} now={now} />
        </div>
      </div>
      <details className="drawer">
        <summary>What has run, as a timeline</summary>
        <Timeline
          recording={sandbox.machine.recorder.read()}
          name="heap"
          from={0}
          span={now + 500}
        />
      </details>
    </div>
  );
}

function Heap() {
  const [choice, setChoice] = useState(FREE_PLAY);
  const preset = PRESETS.find((each) => each === choice);
  return (
    <Experiment label="The heap">
      <Choices
        label="Case"
        choices={[FREE_PLAY, ...PRESETS]}
        chosen={choice}
        onChoose={setChoice}
      />
      {preset ? <Preset key={preset.name} preset={preset} /> : <FreePlay />}
      <CSource excerpts={[pushSource, popSource, precedesSource, cancelSource]} />
    </Experiment>
  );
}

mount('heap', <Heap />);
