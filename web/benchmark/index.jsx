import pushSource from 'c:sw_ready_push';
import { getEngine } from 'slicewise/tasks';
import { CSource } from '../shared/CSource.jsx';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { formatNumber } from '../shared/format.js';
import { mount } from '../shared/mount.jsx';
import { useRun } from '../shared/runs.js';
import { ROUNDS, race } from './race.js';
import { floorRemark, overallVerdict, verdict } from './verdict.js';
import './benchmark.css';

/** @import { Result } from './race.js' */

/** @param {{ result: Result, scale: number }} props */
function Bars({ result, scale }) {
  const remark = floorRemark(result);
  return (
    <div className="costs">
      <output>
        <b>{result.name}:</b> {verdict(result)}
      </output>
      {result.costs.map(({ side, cost }) => (
        <div key={side} className="cost" data-side={side}>
          <span>{side}</span>
          <span>
            <i style={{ width: `calc((100% - 4.5rem) * ${cost / scale})` }} />
            {formatNumber(Math.round(cost))} ns
          </span>
        </div>
      ))}
      {remark && <p className="note">{remark}</p>}
    </div>
  );
}

/** @param {Result[]} results */
function explain([{ costs }]) {
  const [peer, slicewise] = costs.map(({ cost }) => formatNumber(Math.round(1e6 / cost)));
  return `In bursts of one task, a millisecond is enough for ${peer} tasks on scheduler, and for ${slicewise} on Slicewise.`;
}

/** @param {{ results: Result[] }} props */
function Overall({ results }) {
  const { headline, tally } = overallVerdict(results);
  return (
    <p className="result overall" role="status">
      {headline} <small>{tally}</small>
    </p>
  );
}

function Benchmark() {
  const run = useRun((_, control) => race(control));
  const results = run.result ?? [];
  const scale = Math.max(...results.flatMap(({ costs }) => costs.map(({ cost }) => cost)));
  return (
    <Experiment label="The cost of a task" run={run}>
      <div className="controls">
        <Button className="primary" onClick={() => run.start()}>
          Run the benchmark
        </Button>
      </div>
      {run.result && <Overall results={results} />}
      {results.map((result) => (
        <Bars key={result.name} result={result} scale={scale} />
      ))}
      {run.result ? (
        <>
          <p className="explanation">{explain(results)}</p>
          <p className="note">
            Each bar is the time for one task, in nanoseconds (millionths of a millisecond), at the
            best of {ROUNDS} tries. Shorter is better. The overall figure is the geometric mean of
            the tests. Slicewise ran as {getEngine().name === 'wasm' ? 'WebAssembly' : 'JavaScript'}
            .
          </p>
        </>
      ) : (
        <p className="placeholder">
          {run.running ? 'Measuring…' : 'It takes a few seconds. Leave the page alone meanwhile.'}
        </p>
      )}
      <CSource excerpts={[pushSource]} />
    </Experiment>
  );
}

mount('benchmark', <Benchmark />);
