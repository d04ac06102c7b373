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
import { keepFocus, TypingField } from '../shared/TypingField.jsx';
import { runOrders } from './orders.js';
import { Pulse } from './Pulse.jsx';
import './slicing.css';

/** @import { OrdersResult } from './orders.js' */

/** @param {OrdersResult} result */
const duration = ({ recording: { slices } }) => slices[slices.length - 1].end - slices[0].start;

/** @param {string} label @param {number[]} times */
const moments = (label, times) => ({ label, marks: times.map((start) => ({ start })) });

/** @param {OrdersResult} result */
function explain({ job, recording, longestBlock }) {
  const gaps = recording.slices.length - 1;
  const block = formatMs(longestBlock);
  if (!job.sliced) return `The task never asked, so everything else waited ${block} for it.`;
  if (gaps === 0) return 'The work fitted in one slice, so the task never had to stop.';
  return `The task stepped aside ${plural(gaps, 'time')}, and never held the thread for more than ${block}.`;
}

/** @param {{ result: OrdersResult | undefined, name: string, span: number }} props */
function Result({ result, name, span }) {
  return (
    <div className={result ? 'slicing-result' : 'visually-hidden'}>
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

function Slicing() {
  const [orders, setOrders] = useState(300);
  const [cost, setCost] = useState(1);
  const [sliceLength, setSliceLength] = useState(/** @type {number} */ (SW_DEFAULT_SLICE_MS));
  const [slicedLast, setSlicedLast] = useState(false);
  const whole = useRun(runOrders);
  const sliced = useRun(runOrders);
  const last = slicedLast ? sliced : whole;
  const span = Math.max(...[whole, sliced].map(({ result }) => (result ? duration(result) : 1)));

  /** @param {boolean} inSlices */
  function process(inSlices) {
    setSlicedLast(inSlices);
    (inSlices ? sliced : whole).start({ orders, cost, sliceLength, sliced: inSlices });
  }

  return (
    <Experiment label="Slicing" run={{ hidden: whole.hidden || sliced.hidden, error: last.error }}>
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
        <Button className="primary" onMouseDown={keepFocus} onClick={() => process(false)}>
          Process in one go
        </Button>
        <Button className="primary" onMouseDown={keepFocus} onClick={() => process(true)}>
          Process in slices
        </Button>
      </div>
      <Result result={whole.result} name="one-go" span={span} />
      <Result result={sliced.result} name="slices" span={span} />
      {last.result && <Explanation>{explain(last.result)}</Explanation>}
      <CSource excerpts={[shouldYieldSource]} />
    </Experiment>
  );
}

mount('slicing', <Slicing />);
