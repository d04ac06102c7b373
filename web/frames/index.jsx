import waitSource from 'c:sw_frames_wait@bool is_due';
import { useState } from 'react';
import { CSource } from '../shared/CSource.jsx';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { formatMs, formatNumber } from '../shared/format.js';
import { mount } from '../shared/mount.jsx';
import { useRun } from '../shared/runs.js';
import { Pulse } from '../slicing/Pulse.jsx';
import { countFrames, RUN_MS } from './count.js';
import './frames.css';

/** @import { Count } from './count.js' */

const SETTINGS = /** @type {const} */ ([
  { label: 'Run with keepFrames off', keepFrames: 'none' },
  { label: 'Run with keepFrames on', keepFrames: 'jobs' },
]);

/** @param {{ count: Count | undefined }} props */
function Result({ count }) {
  return (
    <div>
      <svg viewBox={`0 0 ${RUN_MS} 1`} preserveAspectRatio="none" aria-hidden="true">
        <path d={count?.frames.map((time) => `M${time} 0v1`).join('')} />
      </svg>
      <output className="result">
        {count && (
          <>
            {Math.round(count.rate)} frames a second{' '}
            <small>
              Longest gap {formatMs(count.worstGap)}. {formatNumber(count.orders)} orders done.
            </small>
          </>
        )}
      </output>
    </div>
  );
}

function Frames() {
  const [counts, setCounts] = useState(/** @type {Record<string, Count | undefined>} */ ({}));
  const run = useRun(async (/** @type {'jobs' | 'none'} */ keepFrames, control) => {
    const count = await countFrames(keepFrames, control);
    setCounts((all) => ({ ...all, [keepFrames]: count }));
  });

  return (
    <Experiment label="Frames beside a job" run={run}>
      <Pulse />
      <div className="frame-counts">
        {SETTINGS.map(({ label, keepFrames }) => (
          <div key={keepFrames} className="stack">
            <Button onClick={() => run.start(keepFrames)}>{label}</Button>
            <Result count={run.input === keepFrames ? undefined : counts[keepFrames]} />
          </div>
        ))}
      </div>
      <CSource excerpts={[waitSource]} summary="The C, which has no match in React" />
    </Experiment>
  );
}

mount('frames', <Frames />);
