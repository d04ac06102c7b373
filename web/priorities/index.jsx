import earliestFirst from 'c:sw_core_next/3';
import timeoutSource from 'c:sw_timeout';
import { useState } from 'react';
import { flushSync } from 'react-dom';
import { CSource } from '../shared/CSource.jsx';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { Explanation } from '../shared/Explanation.jsx';
import { mount } from '../shared/mount.jsx';
import { Priority } from '../shared/Priority.jsx';
import { useRun } from '../shared/runs.js';
import { Timeline } from '../shared/Timeline.jsx';
import { judge, leftOut, lineName, misplaced, tooEarly } from './guess.js';
import { fiveTasks, HANDLER_END, SCHEDULING_ORDER } from './tasks.js';
import './priorities.css';

const LINES = [...SCHEDULING_ORDER, HANDLER_END];

/** @param {{ line: number }} props */
const Line = ({ line }) =>
  line === HANDLER_END ? <b>{lineName(line)}</b> : <Priority level={line} />;

/** @param {{ mark: string }} props */
const Mark = ({ mark }) => (
  <small className={mark === 'right' ? undefined : 'overdue'}>{mark}</small>
);

/** The guess with a mark for each line, and after it the lines that it left out. @param {number[]} guess @param {number[]} log */
function marked(guess, log) {
  const wrong = misplaced(guess, log);
  const early = tooEarly(guess, log);
  const missing = leftOut(guess, log);
  /** @param {number} line */
  function markOf(line) {
    if (wrong.includes(line)) return 'wrong';
    return early.includes(line) ? 'early' : 'right';
  }
  return {
    lines: [...guess, ...missing],
    marks: [...guess.map(markOf), ...missing.map(() => 'missing')],
  };
}

/** @param {{ title: string, lines: number[], marks?: string[] }} props */
function Order({ title, lines, marks }) {
  return (
    <div>
      <p className="label">{title}</p>
      <ol className="order">
        {[...LINES.keys()].map((place) => (
          <li key={place} data-mark={marks?.[place]}>
            {place < lines.length && <Line line={lines[place]} />}
            {marks && <Mark mark={marks[place]} />}
          </li>
        ))}
      </ol>
    </div>
  );
}

function Priorities() {
  const [guess, setGuess] = useState(/** @type {number[]} */ ([]));
  const run = useRun((/** @type {() => ReturnType<typeof fiveTasks>} */ outcome) => outcome());
  // While the answer shows, the guess is closed.
  const [revealed, setRevealed] = useState(false);
  const { log, recording, handler } = (revealed && run.result) || {};

  function reveal() {
    // The page's own rendering goes first, so that less of it lies between the click and the tasks.
    flushSync(() => {
      run.start(() => tasks);
      setRevealed(true);
    });
    // The tasks are scheduled here, in the click itself.
    const tasks = fiveTasks();
  }

  function startOver() {
    setGuess([]);
    setRevealed(false);
  }

  /** @param {number} line */
  function toggle(line) {
    setGuess(guess.includes(line) ? guess.filter((each) => each !== line) : [...guess, line]);
  }

  return (
    <Experiment label="Five tasks" run={run}>
      <div className="guessing">
        <fieldset>
          <legend className="label">
            {log ? 'The guess is closed' : 'Press these in the order you expect'}
          </legend>
          <div className="written">
            {LINES.map((line) => (
              <Button
                key={line}
                className={guess.includes(line) ? 'small picked' : 'small'}
                aria-pressed={guess.includes(line)}
                disabled={Boolean(log)}
                onClick={() => toggle(line)}
              >
                <Line line={line} />
              </Button>
            ))}
          </div>
        </fieldset>
        <Order
          title="Your guess"
          {...(log && guess.length > 0 ? marked(guess, log) : { lines: guess })}
        />
        <Order title="What happened" lines={log ?? []} />
      </div>
      <div className="controls">
        <Button className="primary" onClick={reveal}>
          Run the five tasks
        </Button>
        <Button disabled={guess.length === 0 && !log} onClick={startOver}>
          {log ? 'Guess again' : 'Clear the guess'}
        </Button>
      </div>
      <output className="visually-hidden">{log?.map(lineName).join(', ')}</output>
      {log && recording && handler && (
        <>
          <Explanation>{judge(guess, log)}</Explanation>
          <Timeline
            recording={recording}
            name="five-tasks"
            extraRows={[{ label: 'Click handler', marks: [handler] }]}
          />
        </>
      )}
      <CSource excerpts={[timeoutSource, earliestFirst]} />
    </Experiment>
  );
}

mount('priorities', <Priorities />);
