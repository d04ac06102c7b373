import { useMemo, useRef, useState } from 'react';
import { Choices } from '../shared/Choices.jsx';
import { CSource } from '../shared/CSource.jsx';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { Explanation } from '../shared/Explanation.jsx';
import { mount } from '../shared/mount.jsx';
import { usePlayback } from '../shared/playback.js';
import { Timeline } from '../shared/Timeline.jsx';
import { LoopState, Questions } from './LoopState.jsx';
import { perform } from './perform.js';
import { REASONS, reasonFor } from './reasons.js';
import { SCENARIOS } from './scenarios.js';
import './work-loop.css';

const STEP_MS = 2200;

/** "Slice 1: hover, list. Slice 2: tidy." @param {import('slicewise/trace').Recording} recording */
function summarise({ slices, runs }) {
  const lines = slices.map(({ start, end }, index) => {
    const names = runs.filter((run) => run.start >= start && run.end <= end).map((run) => run.name);
    return names.length > 0 ? `Slice ${index + 1}: ${names.join(', ')}.` : '';
  });
  return lines.join(' ').trim() || 'Nothing has run yet.';
}

function WorkLoop() {
  const figure = useRef(null);
  const [scenario, setScenario] = useState(SCENARIOS[0]);
  const steps = useMemo(() => perform(scenario), [scenario]);
  const { position, playing, atEnd, seek, play } = usePlayback(figure, steps.length, STEP_MS);
  const step = steps[position];
  const { question, source } = REASONS[step.event];

  /** @param {import('./scenarios.js').Scenario} next */
  function choose(next) {
    setScenario(next);
    seek(0);
  }

  function togglePlaying() {
    if (playing) seek(position);
    else play(atEnd ? 0 : position + 1);
  }

  return (
    <Experiment ref={figure} label="The work loop">
      <Choices label="Case" choices={SCENARIOS} chosen={scenario} onChoose={choose} />
      <div className="controls">
        <Button className="primary" disabled={atEnd} onClick={() => seek(position + 1)}>
          Step
        </Button>
        <Button disabled={position === 0} onClick={() => seek(position - 1)}>
          Back
        </Button>
        <Button className="play" onClick={togglePlaying}>
          {playing ? 'Pause' : 'Play'}
        </Button>
        <input
          type="range"
          className="scrubber"
          aria-label="Step"
          max={steps.length - 1}
          value={position}
          onChange={(event) => seek(event.target.valueAsNumber)}
        />
        <p className="clock">
          <span className="label">Clock</span> {step.time} ms
        </p>
      </div>
      <Explanation aria-live="polite">
        {position === 0 ? scenario.setUp : reasonFor(step)}
      </Explanation>
      <div className="loop">
        <Questions settledBy={question} />
        <LoopState step={step} jobs={scenario.jobs} />
      </div>
      <output className="result">{summarise(step.recording)}</output>
      <Timeline
        recording={step.recording}
        name="work-loop"
        priorities={scenario.jobs.map((job) => job.priority)}
        from={0}
        span={steps[steps.length - 1].time}
        cursor={step.time}
      />
      <CSource excerpts={source} summary="The C behind this step" />
    </Experiment>
  );
}

mount('work-loop', <WorkLoop />);
