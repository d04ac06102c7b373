import { useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { Button } from '../shared/Experiment.jsx';
import { useBusy } from '../shared/runs.js';

/**
 * Answers one move of the pointer, and only after a press: a mouse that crosses the pad on its way
 * elsewhere starts nothing. A key or a finger cannot move a pointer, so their press sends the event.
 * @param {{ label: string, onMove: () => void }} props
 */
export function PointerPad({ label, onMove }) {
  const [armed, setArmed] = useState(false);
  const byMouse = useRef(false);
  const busy = useBusy();

  /** @param {import('react').MouseEvent} event */
  function arm({ currentTarget, detail }) {
    setArmed(true);
    if (detail > 0 && byMouse.current) return;
    // In a host task of its own, or React would take it for part of the click.
    setTimeout(() =>
      currentTarget.dispatchEvent(new PointerEvent('pointermove', { bubbles: true })),
    );
  }

  function move() {
    if (!armed || busy) return;
    // Rendered at once, so that the trace of the move holds none of the pad's own work.
    flushSync(() => setArmed(false));
    onMove();
  }

  return (
    <Button
      className="pad"
      data-armed={armed}
      onPointerDown={({ pointerType }) => {
        byMouse.current = pointerType === 'mouse';
      }}
      onClick={arm}
      onPointerMove={move}
      onPointerLeave={() => setArmed(false)}
    >
      {armed ? 'Now move the pointer' : label}
    </Button>
  );
}
