import { useState } from 'react';
import { Choices } from '../shared/Choices.jsx';
import { CSource } from '../shared/CSource.jsx';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { formatMs, formatNumber, plural } from '../shared/format.js';
import { useRun } from '../shared/runs.js';
import { Timeline } from '../shared/Timeline.jsx';
import { TypingField } from '../shared/TypingField.jsx';
import { Board } from './Board.jsx';
import { countQueens } from './count-queens.js';

/** @import { Count, Position, Request } from './count-queens.js' */

const SIZES = [11, 12, 13].map((size) => ({ name: `${size} queens`, size }));

/** @param {Count} count */
function figures({ recording }) {
  const turns = recording.runs.filter((run) => run.name === 'countQueens');
  return {
    time: turns[turns.length - 1].end - turns[0].start,
    pauses: turns.length - 1,
    longestBlock: Math.max(...recording.slices.map((slice) => slice.end - slice.start)),
  };
}

/** @param {{ count: Count | undefined }} props */
function Result({ count }) {
  const measured = count && figures(count);
  return (
    <output className={measured ? 'result' : 'no-result'}>
      {measured && (
        <>
          {formatNumber(count.solutions)} solutions in {formatMs(measured.time)}{' '}
          <small>
            The search made {plural(measured.pauses, 'pause')}. Longest block:{' '}
            {formatMs(measured.longestBlock)}. The board shows the last solution.
          </small>
        </>
      )}
    </output>
  );
}

/** @param {{ built: import('c-program').Queens }} props */
export function Search({ built }) {
  const [chosen, setChosen] = useState(SIZES[1]);
  const [paused, setPaused] = useState(/** @type {Position | null} */ (null));
  const run = useRun(
    (/** @type {Request} */ request, control) =>
      countQueens(built, request, control, setPaused).finally(() => setPaused(null)),
    chosen,
  );
  const count = run.result;
  const start = (/** @type {boolean} */ sliced) =>
    run.start({ size: chosen.size, sliced }, { blocks: !sliced });

  return (
    <Experiment label="A recursive C search" run={run}>
      <Choices label="Size of the board" choices={SIZES} chosen={chosen} onChoose={setChosen} />
      <div className="controls c-controls">
        <Button className="primary" onClick={() => start(false)}>
          Search in one go
        </Button>
        <Button className="primary" onClick={() => start(true)}>
          Search with sw_yield
        </Button>
      </div>
      <div className="c-search">
        <Board
          size={chosen.size}
          columns={(paused ?? count)?.columns ?? []}
          isPaused={paused !== null}
        />
        <div className="stack">
          <TypingField label="Type while it searches" />
          {paused && (
            <p className="result so-far">{formatNumber(paused.solutions)} solutions so far</p>
          )}
          <Result count={count} />
        </div>
      </div>
      {count && (
        <Timeline
          recording={count.recording}
          name={`c-search-${count.sliced ? 'with-yield' : 'in-one-go'}`}
        />
      )}
      <CSource excerpts={built.excerpts} summary="The C that searches" />
    </Experiment>
  );
}
