import pushSource from 'c:sw_ready_push';
import { getEngine } from 'slicewise/tasks';
import { CSource } from '../shared/CSource.jsx';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { formatNumber } from '../shared/format.js';
import { mount } from '../shared/mount.jsx';
import { useRun } from '../shared/runs.js';
import { ROUNDS, race } from './race.js';
import './benchmark.css';

/** @import { Result } from './race.js' */

/** @param {Result} result */
function verdict({ costs: [peer, slicewise] }) {
  const speed = peer.cost / slicewise.cost;
  return speed >= 1
    ? `Slicewise is ${speed.toFixed(1)} times as fast`
    : `Slicewise is ${(1 / speed).toFixed(1)} times as slow`;
}

/** @param {{ result: Result, scale: number }} props */
function Bars({ result, scale }) {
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
    </div>
  );
}

/** @param {Result[]} results */
function explain([{ costs }]) {
  const [peer, slicewise] = costs.map(({ cost }) => formatNumber(Math.round(1e6 / cost)));
  return `One task at a time, a millisecond holds ${peer} tasks on scheduler and ${slicewise} on Slicewise.`;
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
      {results.map((result) => (
        <Bars key={result.name} result={result} scale={scale} />
      ))}
      {run.result ? (
        <>
          <p className="explanation">{explain(results)}</p>
          <p className="note">
            Time for one empty task, the best of {ROUNDS} turns; shorter is better. Slicewise ran as{' '}
            {getEngine().name === 'wasm' ? 'WebAssembly' : 'JavaScript'}.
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
