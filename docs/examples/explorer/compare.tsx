import type { Change } from 'diff';
import { memo, useState } from 'react';
import { useJob } from 'slicewise/react';
import { pool } from 'slicewise/worker';
import { Status } from './status';
import type { TextFunctions } from './text.worker';

const workers = pool<TextFunctions>(
  () => new Worker(new URL('./text.worker.ts', import.meta.url), { type: 'module' }),
);

const Changes = memo(({ changes }: { changes: Change[] | undefined }) => (
  <output>
    {changes?.map(({ added, removed, value }, place) => {
      const Part = added ? 'ins' : removed ? 'del' : 'span';
      // biome-ignore lint/suspicious/noArrayIndexKey: parts have no id, and no state
      return <Part key={place}>{value}</Part>;
    })}
  </output>
));

export function Compare() {
  const [before, setBefore] = useState('The page freezes while it works.');
  const [after, setAfter] = useState('The page answers while it works.');
  const comparing = useJob((options) => workers.call('compare', [before, after], options));

  return (
    <section id="compare">
      <h2>Compare two texts</h2>
      <div className="controls texts">
        <label>
          Before
          <textarea rows={4} value={before} onChange={(event) => setBefore(event.target.value)} />
        </label>
        <label>
          After
          <textarea rows={4} value={after} onChange={(event) => setAfter(event.target.value)} />
        </label>
      </div>
      <div className="controls">
        <button type="button" onClick={comparing.start}>
          Compare
        </button>
        <Status label="Comparing" job={comparing} />
      </div>
      <Changes changes={comparing.value} />
    </section>
  );
}
