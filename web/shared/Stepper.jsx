import { Button } from './Experiment.jsx';

/**
 * The controls of a figure that is stepped or played through.
 * @param {object} props
 * @param {ReturnType<typeof import('./playback.js').usePlayback>} props.playback
 * @param {number} props.length How many steps there are.
 * @param {number} props.time The virtual clock at this step.
 */
export function Stepper({ playback: { position, playing, atEnd, seek, play }, length, time }) {
  function togglePlaying() {
    if (playing) seek(position);
    else play(atEnd ? 0 : position + 1);
  }

  return (
    <div className="controls">
      <Button className="primary" disabled={atEnd} onClick={() => seek(position + 1)}>
        Step
      </Button>
      <Button disabled={position === 0} onClick={() => seek(position - 1)}>
        Back
      </Button>
      <Button className="play" disabled={length === 1} onClick={togglePlaying}>
        {playing ? 'Pause' : 'Play'}
      </Button>
      <input
        type="range"
        className="scrubber"
        aria-label="Step"
        max={length - 1}
        value={position}
        onChange={(event) => seek(event.target.valueAsNumber)}
      />
      <p className="clock">
        <span className="label">Clock</span> {time} ms
      </p>
    </div>
  );
}
