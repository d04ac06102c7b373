import { HEIGHT, toPicture, toPlane, WIDTH } from './views.js';

/** @import { Point, View } from './views.js' */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ARROW_STEP = 0.025;

/**
 * The canvas, and a ring on the point where the next zoom goes.
 * @param {object} props
 * @param {import('react').Ref<HTMLCanvasElement>} props.canvas
 * @param {View} props.view
 * @param {Point} props.aim
 * @param {boolean} props.mustWait Whether another experiment is running.
 * @param {(aim: Point) => void} props.onAim
 * @param {(aim: Point) => void} props.onZoom
 */
export function Picture({ canvas, view, aim, mustWait, onAim, onZoom }) {
  const ring = toPicture(view, aim);

  /** @param {import('react').MouseEvent} event */
  function zoom({ detail, clientX, clientY, currentTarget }) {
    const byKeyboard = detail === 0;
    if (byKeyboard) return onZoom(aim);
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    onZoom(toPlane(view, { x: (clientX - left) / width, y: (clientY - top) / height }));
  }

  /** @param {import('react').KeyboardEvent} event */
  function moveRing(event) {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [right, down] = arrow.map((direction) => direction * ARROW_STEP);
    onAim(toPlane(view, { x: ring.x + right, y: ring.y + down }));
  }

  return (
    <button
      type="button"
      className="fractal"
      aria-label="The Mandelbrot set. Press to zoom in; the arrow keys choose where."
      aria-disabled={mustWait}
      onClick={zoom}
      onKeyDown={moveRing}
    >
      <canvas ref={canvas} width={WIDTH} height={HEIGHT} />
      <span style={{ left: `${ring.x * 100}%`, top: `${ring.y * 100}%` }} />
    </button>
  );
}
