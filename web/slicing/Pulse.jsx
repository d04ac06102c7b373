import { useEffect, useRef, useState } from 'react';
import { useOnScreen, useReducedMotion } from '../shared/hooks.js';

const SWEEP_MS = 2400;
const TRAIL_FRAMES = 70;

/**
 * A dot that a script moves on every frame. It leaves a mark for each, so a freeze leaves a gap.
 * A CSS animation would not do: the browser runs those off the thread.
 */
export function Pulse() {
  const track = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [choice, setChoice] = useState(/** @type {boolean | null} */ (null));
  const reducedMotion = useReducedMotion();
  const wanted = choice ?? !reducedMotion;
  const moving = useOnScreen(track) && wanted;

  useEffect(() => {
    if (!moving) return;
    const [dot, ...marks] = /** @type {HTMLElement[]} */ ([...(track.current?.children ?? [])]);
    let frames = 0;
    let request = requestAnimationFrame(function move(time) {
      const place = `${((time % SWEEP_MS) / SWEEP_MS) * 100}cqw`;
      dot.style.translate = place;
      marks[frames++ % marks.length].style.translate = place;
      request = requestAnimationFrame(move);
    });
    return () => cancelAnimationFrame(request);
  }, [moving]);

  return (
    <div className="field pulse">
      <div className="pulse-heading">
        <span>One mark for each frame</span>
        <button type="button" className="quiet" onClick={() => setChoice(!wanted)}>
          {wanted ? 'Pause' : 'Animate'}
        </button>
      </div>
      <div className="pulse-well">
        <div ref={track} className="pulse-track">
          <b />
          {[...Array(TRAIL_FRAMES).keys()].map((frame) => (
            <i key={frame} />
          ))}
        </div>
      </div>
    </div>
  );
}
