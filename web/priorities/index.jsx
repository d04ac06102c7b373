import earliestFirst from 'c:sw_core_next/3';
import timeoutSource from 'c:sw_timeout';
import { useState } from 'react';
import { CSource } from '../shared/CSource.jsx';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { Explanation } from '../shared/Explanation.jsx';
import { mount } from '../shared/mount.jsx';
import { Priority, priorityName } from '../shared/Priority.jsx';
import { useRun } from '../shared/runs.js';
import { Timeline } from '../shared/Timeline.jsx';
import { fiveJobs, HANDLER_END, SCHEDULING_ORDER } from './jobs.js';
import './priorities.css';

const LINES = [...SCHEDULING_ORDER, HANDLER_END];

/** @param {number} line */
const lineName = (line) => (line === HANDLER_END ? 'Handler ends' : priorityName(line));

/** @param {{ line: number }} props */
const Line = ({ line }) =>
  line === HANDLER_END ? <b>{lineName(line)}</b> : <Priority level={line} />;

/** @param {{ title: string, lines: number[], truth?: number[] | undefined }} props */
function Order({ title, lines, truth }) {
  return (
    <div>
      <p className="label">{title}</p>
      <ol className="order">
        {[...LINES.keys()].map((place) => (
          <li key={place}>
            {place < lines.length && <Line line={lines[place]} />}
            {place < lines.length && truth && (
              <small className={lines[place] === truth[place] ? undefined : 'overdue'}>
                {lines[place] === truth[place] ? 'right' : 'no'}
              </small>
            )}
          </li>
        ))}
      </ol>
    </div>
  );
}

/** @param {number[]} guess @param {number[]} log */
function explain(guess, log) {
  const right = guess.filter((line, place) => line === log[place]).length;
  const score = guess.length > 0 ? `You got ${right} of ${log.length} right. ` : '';
  return `${score}The jobs waited for the handler, and the order of scheduling played no part.`;
}

function Priorities() {
  const [guess, setGuess] = useState(/** @type {number[]} */ ([]));
  const run = useRun((/** @type {ReturnType<typeof fiveJobs>} */ jobs) => jobs);
  const { log, recording, handler } = run.result ?? {};

  /** @param {number} line */
  function toggle(line) {
    setGuess(guess.includes(line) ? guess.filter((each) => each !== line) : [...guess, line]);
  }

  return (
    <Experiment label="Five jobs" run={run}>
      <div className="guessing">
        <fieldset>
          <legend className="label">Press these in the order you expect</legend>
          <div className="written">
            {LINES.map((line) => (
              <Button
                key={line}
                className={guess.includes(line) ? 'small picked' : 'small'}
                aria-pressed={guess.includes(line)}
                onClick={() => toggle(line)}
              >
                <Line line={line} />
              </Button>
            ))}
          </div>
        </fieldset>
        <Order title="Your guess" lines={guess} truth={log} />
        <Order title="What happened" lines={log ?? []} />
      </div>
      <div className="controls">
        {/* The jobs are scheduled here, in the click itself. */}
        <Button className="primary" onClick={() => run.start(fiveJobs())}>
          Run the five jobs
        </Button>
        <Button disabled={guess.length === 0} onClick={() => setGuess([])}>
          Clear the guess
        </Button>
      </div>
      <output className="visually-hidden">{log?.map(lineName).join(', ')}</output>
      {log && recording && handler && (
        <>
          <Timeline
            recording={recording}
            name="five-jobs"
            extraRows={[{ label: 'Click handler', marks: [handler] }]}
          />
          <Explanation>{explain(guess, log)}</Explanation>
        </>
      )}
      <CSource excerpts={[timeoutSource, earliestFirst]} />
    </Experiment>
  );
}

mount('priorities', <Priorities />);
