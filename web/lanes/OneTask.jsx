import { useMemo, useState } from 'react';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { Explanation } from '../shared/Explanation.jsx';
import { caption } from './captions.js';
import { HANDLERS } from './cases.js';
import { perform } from './perform.js';
import { LaneSet, Slot, Tasks } from './RootState.jsx';

/** @import { Handler } from './cases.js' */

/** The least urgent first. A click is left out, since it renders before the next event can come. */
const OFFERED = HANDLERS.filter(({ type }) => type !== 'click').toReversed();

/** The root after these events, just before its task starts. @param {Handler[]} handlers */
function beforeAnyRender(handlers) {
  const script = handlers.map((handler) => ({ at: 0, handler }));
  const { frames } = perform(script, 'react-19');
  return frames[frames.findIndex(({ moment }) => moment.type === 'render') - 1] ?? frames[0];
}

/** The root's slot, while updates arrive and no task gets to run. */
export function OneTask() {
  const [made, setMade] = useState(/** @type {Handler[]} */ ([]));
  const frame = useMemo(() => beforeAnyRender(made), [made]);
  return (
    <Experiment label="The root’s slot">
      <div className="controls">
        {OFFERED.map((handler) => (
          <Button
            key={handler.name}
            className="small"
            disabled={made.includes(handler)}
            onClick={() => setMade([...made, handler])}
          >
            {handler.name}
          </Button>
        ))}
        <Button className="quiet" disabled={made.length === 0} onClick={() => setMade([])}>
          Start again
        </Button>
      </div>
      <LaneSet label="pendingLanes" set={frame.pending} />
      <Slot frame={frame} />
      <Tasks frame={frame} />
      <Explanation aria-live="polite">
        {caption(frame, 'No lane is pending, so the root has no task.')}
      </Explanation>
    </Experiment>
  );
}
