import shouldYieldSource from 'c:sw_core_should_yield';
import { useState } from 'react';
import { SW_DEFAULT_SLICE_MS } from '#constants';
import { CSource } from '../shared/CSource.jsx';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { Explanation } from '../shared/Explanation.jsx';
import { formatMs, plural } from '../shared/format.js';
import { mount } from '../shared/mount.jsx';
import { NumberField } from '../shared/NumberField.jsx';
import { useRun } from '../shared/runs.js';
import { Timeline } from '../shared/Timeline.jsx';
import { TypingField } from '../shared/TypingField.jsx';
import { explain } from './explain.js';
import { runOrders } from './orders.js';
import { Pulse } from './Pulse.jsx';
import './slicing.css';

/** @import { SetUp, OrdersResult } from './orders.js' */

/** @param {OrdersResult} result */
const duration = ({ recording: { slices } }) => slices[slices.length - 1].end - slices[0].start;

/** @param {string} label @param {number[]} times */
const moments = (label, times) => ({ label, marks: times.map((start) => ({ start })) });

/** @param {{ result: OrdersResult | undefined, name: string, span: number }} props */
function Result({ result, name, span }) {
  return (
    <div className={result ? 'slicing-result' : 'no-result'}>
      <output className="result" name={name}>
        {result && (
          <>
            {plural(result.processed, 'order')} in {plural(result.recording.slices.length, 'slice')}{' '}
            <small>
              The timer got {plural(result.turns.length, 'turn')}. Longest block:{' '}
              {formatMs(result.longestBlock)}.
            </small>
          </>
        )}
      </output>
      {result && (
        <Timeline
          recording={result.recording}
          name={name}
          span={span}
          extraRows={[moments('Timer turns', result.turns), moments('Frames', result.frames)]}
        />
      )}
    </div>
  );
}

/**
 * The other way's result stays beside a new run, as long as it did the same work.
 * @param {OrdersResult[]} results
 * @param {SetUp} next
 */
const comparable = (results, { sliced, orders, cost }) =>
  results.filter(
    ({ setUp }) => setUp.sliced !== sliced && setUp.orders === orders && setUp.cost === cost,
  );

function Slicing() {
  const [orders, setOrders] = useState(300);
  const [cost, setCost] = useState(1);
  const [sliceLength, setSliceLength] = useState(/** @type {number} */ (SW_DEFAULT_SLICE_MS));
  const [finished, setFinished] = useState(/** @type {OrdersResult[]} */ ([]));
  const run = useRun(async (/** @type {SetUp} */ setUp, control) => {
    const result = await runOrders(setUp, control);
    if (!control.signal.aborted) setFinished([...comparable(finished, setUp), result]);
    return result;
  });
  const results = run.input ? comparable(finished, run.input) : finished;
  const span = Math.max(1, ...results.map(duration));

  /** @param {boolean} sliced */
  const process = (sliced) => run.start({ orders, cost, sliceLength, sliced }, { blocks: !sliced });

  return (
    <Experiment label="Processing orders" run={run}>
      <div className="feel">
        <Pulse />
        <TypingField label="Type while it runs" />
      </div>
      <div className="controls">
        <NumberField label="Orders" defaultValue={300} min={1} max={500} onChange={setOrders} />
        <NumberField label="Cost, ms each" defaultValue={1} min={1} max={6} onChange={setCost} />
        <NumberField
          label="Slice, ms"
          defaultValue={SW_DEFAULT_SLICE_MS}
          min={1}
          max={200}
          onChange={setSliceLength}
        />
        <Button className="primary" onClick={() => process(false)}>
          Process in one go
        </Button>
        {/* Enter in a field presses the form's submit button. */}
        <Button type="submit" className="primary" onClick={() => process(true)}>
          Process in slices
        </Button>
      </div>
      <Result result={results.find(({ setUp }) => !setUp.sliced)} name="one-go" span={span} />
      <Result result={results.find(({ setUp }) => setUp.sliced)} name="slices" span={span} />
      {run.result && <Explanation>{explain(run.result)}</Explanation>}
      <CSource excerpts={[shouldYieldSource]} />
    </Experiment>
  );
}

mount('slicing', <Slicing />);
