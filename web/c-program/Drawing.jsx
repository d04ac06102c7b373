import { useEffect, useRef, useState } from 'react';
import { CSource } from '../shared/CSource.jsx';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { formatNumber } from '../shared/format.js';
import { useOnScreen } from '../shared/hooks.js';
import { useBusy, useRun } from '../shared/runs.js';
import { TypingField } from '../shared/TypingField.jsx';
import { Picture } from './Picture.jsx';
import { Progress } from './Progress.jsx';
import { startPainter } from './painter.js';
import { Result } from './Result.jsx';
import { FIRST_AIM, HOME, ZOOM } from './views.js';

/** @import { Job, Painter } from './painter.js' */
/** @import { Point, View } from './views.js' */

/** Deeper in, most points need more iterations than they get, and the picture goes dark. */
const MAX_DEPTH = 10;

/**
 * Starts the program once its canvas is in view and no experiment is being timed.
 * @param {import('c-program').Fractal} built
 */
function usePainter(built) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const showRows = useRef(/** @type {((rows: number) => void) | null} */ (null));
  const started = useRef(/** @type {Promise<Painter> | null} */ (null));
  const [failure, setFailure] = useState('');

  function painter() {
    const element = /** @type {HTMLCanvasElement} */ (canvas.current);
    started.current ??= startPainter(built, element, (rows) => showRows.current?.(rows));
    return started.current;
  }

  const busy = useBusy();
  const due = useOnScreen(canvas) && !busy;
  useEffect(() => {
    if (due) painter().catch((error) => setFailure(error.message));
  });
  return { canvas, showRows, painter, failure };
}

/** @param {{ built: import('c-program').Fractal }} props */
export function Drawing({ built }) {
  const { canvas, showRows, painter, failure } = usePainter(built);
  const [views, setViews] = useState([HOME]);
  const [aim, setAim] = useState(FIRST_AIM);
  /** The job that the run will begin with. A press before it has begun changes it. */
  const first = useRef(/** @type {Job | null} */ (null));
  const drawing = useRef(/** @type {Painter | null} */ (null));
  const run = useRun(async (/** @type {void} */ _input, control) => {
    drawing.current = await painter();
    const job = /** @type {Job} */ (first.current);
    first.current = null;
    return drawing.current.measure(job, control);
  });
  const mustWait = useBusy() && !run.running;
  const depth = views.length - 1;

  /** A press while C draws replaces its picture. @param {View[]} next @param {boolean} sliced */
  function draw(next, sliced) {
    const job = { view: next[next.length - 1], sliced };
    if (!run.running || first.current) first.current = job;
    else if (!drawing.current?.replace(job)) return;
    setViews(next);
    run.start(undefined, { blocks: !sliced });
  }

  /** At the greatest depth it only moves. @param {Point} point */
  function zoomIn(point) {
    if (mustWait) return;
    const outer = views.slice(0, MAX_DEPTH);
    setAim(point);
    draw([...outer, { ...point, span: HOME.span / ZOOM ** outer.length }], true);
  }

  if (failure) {
    return (
      <p className="notice">The C program needs WebAssembly, and could not start: {failure}</p>
    );
  }
  return (
    <Experiment label="A C drawing" run={run}>
      <div className="controls c-controls">
        <Button duringOwnRun className="primary" onClick={() => draw(views, false)}>
          Draw in one go
        </Button>
        <Button duringOwnRun className="primary" onClick={() => draw(views, true)}>
          Draw in slices
        </Button>
        <Button duringOwnRun disabled={depth === MAX_DEPTH} onClick={() => zoomIn(aim)}>
          Zoom in
        </Button>
        <Button duringOwnRun disabled={depth === 0} onClick={() => draw(views.slice(0, -1), true)}>
          Zoom out
        </Button>
        <span className="note fractal-depth">{formatNumber(ZOOM ** depth)}× magnified</span>
      </div>
      <Picture
        canvas={canvas}
        view={views[depth]}
        aim={aim}
        mustWait={mustWait}
        onAim={setAim}
        onZoom={zoomIn}
      />
      <div className="fractal-feel">
        <Progress ref={showRows} />
        <TypingField label="Type while it draws" />
      </div>
      <Result drawing={run.result} />
      <CSource excerpts={built.excerpts} summary="The C that draws this" />
    </Experiment>
  );
}
