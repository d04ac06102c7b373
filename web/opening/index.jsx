import { startTrace } from 'slicewise/trace';
import { Experiment } from '../shared/Experiment.jsx';
import { Explanation } from '../shared/Explanation.jsx';
import { formatMs } from '../shared/format.js';
import { mount } from '../shared/mount.jsx';
import { named } from '../shared/named.js';
import { Timeline } from '../shared/Timeline.jsx';
import { onVirtualClock } from '../shared/virtual-clock.js';

const ROWS = 28;
const POINTER_MOVES_AT = 15;

/** A long report and a tidy-up, and in their midst something urgent. */
function record() {
  const clock = onVirtualClock(1);
  const { scheduler, spend } = clock;
  const schedule = scheduler.unstable_scheduleCallback;
  const trace = startTrace({ scheduler });

  let rows = 0;
  /** @type {import('slicewise').FrameCallbackType} */
  const report = named('report', () => {
    for (; rows < ROWS; rows++) {
      if (scheduler.unstable_shouldYield()) return report;
      spend(1);
    }
  });
  const tidy = named('tidy', () => spend(3));
  const hover = named('hover', () => spend(3));

  schedule(scheduler.unstable_IdlePriority, tidy);
  schedule(scheduler.unstable_NormalPriority, report);
  clock.setTimer(() => schedule(scheduler.unstable_UserBlockingPriority, hover), POINTER_MOVES_AT);
  clock.drain();
  return trace.stop();
}

const recording = record();
const [hover] = recording.runs.filter((run) => run.name === 'hover');
const caption =
  `Time runs from left to right. A long piece of work, “report”, needs ${formatMs(ROWS)}, and is ` +
  `done in short slices. At ${formatMs(POINTER_MOVES_AT)} the pointer moves. The code that responds, ` +
  `“hover”, starts ${formatMs(hover.start - POINTER_MOVES_AT)} later, without waiting for “report” ` +
  'to finish. The least urgent work, “tidy”, comes last.';

mount(
  'opening',
  <Experiment label="A first timeline">
    <Timeline
      recording={recording}
      name="opening"
      from={0}
      extraRows={[{ label: 'Pointer moves', marks: [{ start: POINTER_MOVES_AT }] }]}
    />
    <Explanation>{caption}</Explanation>
  </Experiment>,
);
