import { useState } from 'react';
import * as Lanes from 'slicewise/lanes';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { Explanation } from '../shared/Explanation.jsx';
import { lanesIn, nameLanes } from './lane-names.js';
import { LaneBits } from './RootState.jsx';

const FIRST_TRANSITION = Lanes.TransitionLanes & -Lanes.TransitionLanes;
const OFFERED = lanesIn(
  Lanes.SyncLane | Lanes.InputContinuousLane | Lanes.DefaultLane | FIRST_TRANSITION,
).toReversed();

/** @param {number} pending */
function explain(pending) {
  const next = Lanes.getNextLanes({ pendingLanes: pending });
  if (next === 0) return 'No lane is pending, so there is nothing to render.';
  const rest = pending & ~next;
  return `The next render takes ${nameLanes(next)}${rest ? `, and leaves ${nameLanes(rest)} for later` : ''}.`;
}

/** A set of lanes that the reader changes, and the lanes that the C code picks from it. */
export function Bits() {
  const [pending, setPending] = useState(Lanes.SyncLane | FIRST_TRANSITION);
  return (
    <Experiment label="Lanes as bits">
      <div className="controls">
        {OFFERED.map(({ name, value }) => (
          <Button
            key={value}
            className="small"
            aria-pressed={Boolean(pending & value)}
            onClick={() => setPending(pending ^ value)}
          >
            {name} {value}
          </Button>
        ))}
      </div>
      <div className="lane-sum">
        <LaneBits label={`pendingLanes = ${pending}`} set={pending} />
        <LaneBits label="-pendingLanes" set={-pending} />
        <LaneBits
          label={`The bits that both have = ${pending & -pending}`}
          set={pending & -pending}
        />
      </div>
      <Explanation aria-live="polite">{explain(pending)}</Explanation>
    </Experiment>
  );
}
