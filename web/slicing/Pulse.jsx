import { useEffect, useRef, useState } from 'react';
import { useOnScreen, useReducedMotion } from '../shared/hooks.js';

const SWEEP_MS = 2400;
const TRAIL_FRAMES = 70;

/**
 * A dot that a script moves on every frame. It leaves a mark for each, so a freeze leaves a gap.
 * A CSS animation would not do: the browser runs those off the thread.
 */
export function Pulse() {
  const well = useRef(null);
  const trail = useRef(/** @type {SVGPathElement | null} */ (null));
  const dot = useRef(/** @type {SVGPathElement | null} */ (null));
  const [choice, setChoice] = useState(/** @type {boolean | null} */ (null));
  const reducedMotion = useReducedMotion();
  const wanted = choice ?? !reducedMotion;
  const moving = useOnScreen(well) && wanted;

  useEffect(() => {
    if (!moving) return;
    /** @type {number[]} */
    let places = [];
    let request = requestAnimationFrame(function move(time) {
      const place = time % SWEEP_MS;
      places = [...places.slice(-TRAIL_FRAMES), place];
      trail.current?.setAttribute('d', places.map((x) => `M${x} 1v1`).join(''));
      dot.current?.setAttribute('d', `M${place} 1.5h0`);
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
      <div ref={well} className="pulse-well">
        <svg viewBox={`0 0 ${SWEEP_MS} 3`} preserveAspectRatio="none" aria-hidden="true">
          <path ref={trail} />
          <path ref={dot} className="dot" d="M0 1.5h0" />
        </svg>
      </div>
    </div>
  );
}
