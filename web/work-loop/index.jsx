import { useMemo, useRef, useState } from 'react';
import { Choices } from '../shared/Choices.jsx';
import { CSource } from '../shared/CSource.jsx';
import { Experiment } from '../shared/Experiment.jsx';
import { mount } from '../shared/mount.jsx';
import { usePlayback } from '../shared/playback.js';
import { Stepper } from '../shared/Stepper.jsx';
import { Timeline } from '../shared/Timeline.jsx';
import { LoopState, Questions } from './LoopState.jsx';
import { perform } from './perform.js';
import { REASONS } from './reasons.js';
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
  const playback = usePlayback(figure, steps.length, STEP_MS);
  const { position, seek } = playback;
  const step = steps[position];
  const { question, source } = REASONS[step.event];
  const captions = [scenario.setUp, ...steps.slice(1).map((each) => REASONS[each.event].why(each))];

  /** @param {import('./scenarios.js').Scenario} next */
  function choose(next) {
    setScenario(next);
    seek(0);
  }

  return (
    <Experiment ref={figure} label="The work loop">
      <Choices label="Case" choices={SCENARIOS} chosen={scenario} onChoose={choose} />
      <Stepper playback={playback} captions={captions} time={step.time}>
        <div className="loop">
          <Questions settledBy={question} />
          <LoopState step={step} plans={scenario.plans} />
        </div>
        <CSource excerpts={source} summary="The C behind this step" followsSteps />
        <output className="result">{summarise(step.recording)}</output>
        <Timeline
          recording={step.recording}
          name={`work-loop-${scenario.name.toLowerCase().replaceAll(' ', '-')}`}
          priorities={scenario.plans.map((plan) => plan.priority)}
          from={0}
          span={steps[steps.length - 1].time}
          cursor={step.time}
        />
      </Stepper>
    </Experiment>
  );
}

mount('work-loop', <WorkLoop />);
