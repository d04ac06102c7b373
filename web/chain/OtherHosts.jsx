import { Button, Experiment } from '../shared/Experiment.jsx';
import { plural } from '../shared/format.js';
import { useRun } from '../shared/runs.js';
import { raceOnBusyPage, WINDOW_MS } from './other-hosts.js';

export function OtherHosts() {
  const run = useRun((_, control) => raceOnBusyPage(control));
  return (
    <Experiment label="The race on a busy page" run={run}>
      <div className="controls">
        <Button className="primary" onClick={() => run.start()}>
          Race on a busy page
        </Button>
      </div>
      {run.result?.map(({ name, hops }) => (
        <div key={name} className="racer">
          <output>
            <b>{name}</b> gave {plural(hops.length, 'slice')}
          </output>
          <svg viewBox={`0 0 ${WINDOW_MS} 1`} preserveAspectRatio="none" aria-hidden="true">
            <path d={hops.map((time) => `M${time} 0v1`).join('')} />
          </svg>
        </div>
      ))}
      {run.result ? (
        <p className="explanation">
          Each line is one slice that the browser granted in those {WINDOW_MS} ms.
          {!('requestIdleCallback' in window) && ' This browser has no requestIdleCallback.'}
        </p>
      ) : (
        <p className="placeholder">Which way will get the most slices, and which the fewest?</p>
      )}
    </Experiment>
  );
}
