import { useEffect, useState } from 'react';
import { useOnScreen } from './hooks.js';
import { useBusy } from './runs.js';

/**
 * A position among `length` frames. Playing waits while the figure is off screen, and during timed
 * runs.
 * @param {import('react').RefObject<Element | null>} figure
 * @param {number} length
 * @param {number} frameMs
 */
export function usePlayback(figure, length, frameMs) {
  const [state, setState] = useState({ position: 0, until: 0 });
  const position = Math.min(state.position, length - 1);
  const atEnd = position === length - 1;
  const playing = position < state.until && !atEnd;
  const onScreen = useOnScreen(figure);
  const busy = useBusy();

  useEffect(() => {
    if (!playing || !onScreen || busy) return;
    const timer = setTimeout(() => setState({ ...state, position: state.position + 1 }), frameMs);
    return () => clearTimeout(timer);
  }, [state, playing, onScreen, busy, frameMs]);

  return {
    position,
    length,
    playing,
    atEnd,
    /** Goes to a frame and stays there. @param {number} to */
    seek: (to) => setState({ position: Math.max(to, 0), until: 0 }),
    /** @param {number} from @param {number} [until] */
    play: (from, until = Infinity) => setState({ position: from, until }),
  };
}
