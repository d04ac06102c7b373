import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { Code } from '../editor/Code.jsx';
import { Choices } from '../shared/Choices.jsx';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { Explanation } from '../shared/Explanation.jsx';
import { formatMs, plural } from '../shared/format.js';
import { mount } from '../shared/mount.jsx';
import { useBusy, useRun } from '../shared/runs.js';
import { Timeline } from '../shared/Timeline.jsx';
import { onBurst, resetMeter } from './meter.js';
import { typeWords } from './typist.js';
import { VERSIONS } from './versions.js';
import { Waits, waitsOf } from './Waits.jsx';
import './transitions.css';

/** @import { Burst } from './meter.js' */
/** @import { Version } from './versions.js' */

/** @param {Burst} burst */
function describePieces({ pieces }) {
  if (pieces.length === 0) return 'No product had to be matched.';
  const longest = Math.max(...pieces.map(({ start, end }) => end - start));
  return `The matching ran in ${plural(pieces.length, 'piece')} of up to ${formatMs(longest)}.`;
}

function Transitions() {
  const demo = useRef(/** @type {HTMLDivElement | null} */ (null));
  // A new `attempt` gives an empty search box.
  const [{ version, attempt }, setShown] = useState({ version: VERSIONS[0], attempt: 0 });
  const [bursts, setBursts] = useState(/** @type {Record<string, Burst | undefined>} */ ({}));

  const record = useEffectEvent((/** @type {Burst} */ latest) => {
    const { name } = version;
    setBursts((all) => ({ ...all, [name]: latest }));
    run.clear();
  });
  useEffect(() => onBurst(record), []);

  // A run that starts in the middle of a burst would be measured with it.
  const busy = useBusy();
  useEffect(() => {
    if (busy) resetMeter();
  }, [busy]);

  /** @param {Version} next */
  function show(next) {
    resetMeter();
    flushSync(() => setShown((shown) => ({ version: next, attempt: shown.attempt + 1 })));
  }

  const run = useRun(async (/** @type {Version[]} */ versions, { signal, onProgress }) => {
    for (const [index, next] of versions.entries()) {
      show(next);
      const input = /** @type {HTMLInputElement} */ (demo.current?.querySelector('input'));
      await typeWords(input, signal, (share) => onProgress(index + share, versions.length));
      if (signal.aborted) return show(next);
    }
  });

  /** @param {Version} next */
  function choose(next) {
    run.clear();
    show(next);
  }

  const burst = run.running ? undefined : bursts[version.name];

  return (
    <Experiment label="Search as you type" run={run}>
      <Choices label="Version" choices={VERSIONS} chosen={version} onChoose={choose} />
      <div className="search-pair">
        <div ref={demo} className="search-demo">
          <version.Search key={attempt} />
          <div className="controls">
            <Button className="primary" onClick={() => run.start([version])}>
              Type for me
            </Button>
            <Button onClick={() => run.start(VERSIONS)}>Try all four</Button>
          </div>
          <output className="result">
            {burst ? (
              <>
                A key waited up to {formatMs(waitsOf(burst).worst)}{' '}
                <small>
                  {plural(burst.keys.length, 'key')}. {describePieces(burst)}
                </small>
              </>
            ) : (
              <small>Type a few letters and pause, to see how long they waited.</small>
            )}
          </output>
        </div>
        <Code source={version.source} />
      </div>
      <Explanation>{version.lesson}</Explanation>
      <Waits bursts={bursts} chosen={version.name} />
      {burst && (
        <Timeline
          recording={burst.recording}
          name={`search-${version.name.replace(' ', '-')}`}
          extraRows={[
            { label: 'Matching', marks: burst.pieces },
            { label: 'Keys waiting', marks: burst.keys },
          ]}
        />
      )}
    </Experiment>
  );
}

mount('transitions', <Transitions />);
