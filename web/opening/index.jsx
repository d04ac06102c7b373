import { startTrace } from 'slicewise/trace';
import { Experiment } from '../shared/Experiment.jsx';
import { formatMs } from '../shared/format.js';
import { mount } from '../shared/mount.jsx';
import { Timeline } from '../shared/Timeline.jsx';
import { onVirtualClock } from '../shared/virtual-clock.js';

const ROWS = 28;
const POINTER_MOVES_AT = 15;

/** A long render and a tidy-up, and in their midst something urgent. */
function record() {
  const clock = onVirtualClock(1);
  const { scheduler, spend } = clock;
  const schedule = scheduler.unstable_scheduleCallback;
  const trace = startTrace({ scheduler });

  let rows = 0;
  schedule(scheduler.unstable_IdlePriority, function tidy() {
    spend(3);
  });
  schedule(scheduler.unstable_NormalPriority, function render() {
    for (; rows < ROWS; rows++) {
      if (scheduler.unstable_shouldYield()) return render;
      spend(1);
    }
  });
  clock.setTimer(() => {
    schedule(scheduler.unstable_UserBlockingPriority, function hover() {
      spend(3);
    });
  }, POINTER_MOVES_AT);
  clock.drain();
  return trace.stop();
}

const recording = record();
const hover = recording.runs.find((run) => run.name === 'hover');

mount(
  'opening',
  <Experiment label="A first timeline">
    <Timeline
      recording={recording}
      name="opening"
      extraRows={[{ label: 'Pointer moves', marks: [{ start: POINTER_MOVES_AT }] }]}
    />
    <p className="explanation">
      A render of {formatMs(ROWS)} is under way when the pointer moves. The answer comes{' '}
      {formatMs((hover?.start ?? 0) - POINTER_MOVES_AT)} later, and then the render goes on. By the
      end of this page you can account for every bar.
    </p>
  </Experiment>,
);
