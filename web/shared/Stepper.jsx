import { Button } from './Experiment.jsx';
import { Explanation } from './Explanation.jsx';
import { formatNumber } from './format.js';
import './stepper.css';

/** @import { ReactNode } from 'react' */
/** @typedef {ReturnType<typeof import('./playback.js').usePlayback>} Playback */

/** @param {{ playback: Playback, time: number | undefined }} props */
function Controls({ playback: { position, length, playing, atEnd, seek, play }, time }) {
  function togglePlaying() {
    if (playing) seek(position);
    else play(atEnd ? 0 : position + 1);
  }

  return (
    <div className="controls stepper-buttons">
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
      {time !== undefined && (
        <p className="clock">
          <span className="label">Clock</span> {formatNumber(time)} ms
        </p>
      )}
    </div>
  );
}

/**
 * A figure that is stepped or played through. Its controls and its caption stay on the screen for
 * as long as any of the picture does.
 * @param {object} props
 * @param {Playback} props.playback
 * @param {string[]} props.captions One for each step. The longest sets the height of them all.
 * @param {number | undefined} [props.time] The virtual clock at this step.
 * @param {ReactNode} [props.aboveCaption] More controls, or a headline.
 * @param {ReactNode} props.children The picture.
 */
export function Stepper({ playback, captions, time, aboveCaption, children }) {
  const longest = captions.reduce((a, b) => (b.length > a.length ? b : a));
  return (
    <div className="stepper">
      <div className="stepper-head">
        <Controls playback={playback} time={time} />
        {aboveCaption}
        <div className="stepper-caption" data-longest={longest}>
          <Explanation aria-live="polite">{captions[playback.position]}</Explanation>
        </div>
      </div>
      <div className="stack">{children}</div>
    </div>
  );
}
