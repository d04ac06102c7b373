import continuationStep from 'c:sw_core_next/2';
import requestSource from 'c:sw_core_request';
import { CSource } from '../shared/CSource.jsx';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { Explanation } from '../shared/Explanation.jsx';
import { formatMs, plural } from '../shared/format.js';
import { mount } from '../shared/mount.jsx';
import { useRun } from '../shared/runs.js';
import { Timeline } from '../shared/Timeline.jsx';
import { hopsBeforeClamp, raceChains, STEPS } from './chain.js';
import { HopChart } from './HopChart.jsx';
import { OtherHosts } from './OtherHosts.jsx';
import './chain.css';
import './event-loop.css';

/** @import { ChainResult } from './chain.js' */

/** @param {{ chain: ChainResult | undefined }} props */
function Result({ chain }) {
  return (
    <div>
      <output className="result">
        {chain && `${chain.name}: ${chain.typical.hops.length} tasks in ${formatMs(chain.mean)}`}
      </output>
      {chain && chain.repeats > 1 && (
        <p className="note">
          The mean of {chain.repeats} chains, since a single chain is too short to time well.
        </p>
      )}
    </div>
  );
}

/** @param {ChainResult} timer */
function explain({ typical: { hops, duration } }) {
  const free = hopsBeforeClamp(hops);
  if (free === STEPS) return 'This browser did not hold its timers back to the end of the chain.';
  const wait = (duration - (hops[free - 1] ?? 0)) / (STEPS - free);
  return `After ${plural(free, 'step')}, each timer waited ${formatMs(wait)} on average, although it asked for no delay.`;
}

function Chain() {
  const run = useRun((_, control) => raceChains(control));
  const { timer, message } = run.result ?? {};
  return (
    <Experiment label="The 50-task chain" run={run}>
      <div className="controls">
        <Button className="primary" onClick={() => run.start()}>
          Run the 50-task chain
        </Button>
      </div>
      <div className={timer ? 'chain-results' : 'no-result'}>
        <Result chain={timer} />
        <Result chain={message} />
      </div>
      {timer && message ? (
        <>
          <HopChart timer={timer} message={message} />
          <Explanation>{explain(timer)}</Explanation>
          <details className="drawer">
            <summary>Each chain as a timeline</summary>
            {[timer, message].map(({ name, typical }) => (
              <div key={name}>
                <p className="label">{name}</p>
                <Timeline recording={typical.recording} name={name} from={typical.start} />
              </div>
            ))}
          </details>
        </>
      ) : (
        <p className="placeholder">Neither way asks for a delay. How long will 50 steps take?</p>
      )}
      <CSource excerpts={[continuationStep, requestSource]} />
    </Experiment>
  );
}

mount('chain', <Chain />);
mount('other-hosts', <OtherHosts />);
