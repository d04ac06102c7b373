import shouldYieldSource from 'c:sw_core_should_yield';
import { useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { CSource } from '../shared/CSource.jsx';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { Explanation } from '../shared/Explanation.jsx';
import { plural } from '../shared/format.js';
import { mount } from '../shared/mount.jsx';
import { useBusy, useRun } from '../shared/runs.js';
import { Findings, Verdict } from './Findings.jsx';
import { probe } from './probe.jsx';
import { EVENT_TRIGGERS, TASK_TRIGGERS } from './triggers.js';
import './react.css';

/** @import { Report } from './probe.jsx' */
/** @import { Trigger } from './triggers.js' */

/**
 * Answers the first move of each visit. A key press or a tap sends it a pointer event instead.
 * @param {{ label: string, onMove: () => void }} props
 */
function PointerPad({ label, onMove }) {
  const armed = useRef(true);
  const busy = useBusy();

  function arm() {
    armed.current = true;
  }

  function move() {
    if (!armed.current || busy) return;
    armed.current = false;
    onMove();
  }

  /** @param {import('react').MouseEvent} event */
  function sendMove({ currentTarget }) {
    arm();
    // In a host task of its own, or React would take it for part of the click.
    setTimeout(() =>
      currentTarget.dispatchEvent(new PointerEvent('pointermove', { bubbles: true })),
    );
  }

  return (
    <Button className="pad" onPointerMove={move} onPointerLeave={arm} onClick={sendMove}>
      {label}
    </Button>
  );
}

/** @param {Report} report */
function explain({ task, slices }) {
  if (!task) return 'React rendered all the rows right after the handler, without the scheduler.';
  return slices > 1
    ? `One task returned a continuation ${plural(slices - 1, 'time')}, and let the browser in each time.`
    : 'The task waited its turn, then rendered all the rows without a pause.';
}

/** @param {{ label: string, triggers: Trigger[] }} props */
function Renders({ label, triggers }) {
  const [reports, setReports] = useState(/** @type {Record<string, Report>} */ ({}));
  const run = useRun(measure);

  /** @param {{ name: string, get: () => Promise<Report> }} render */
  async function measure({ name, get }) {
    const report = await get();
    setReports((before) => ({ ...before, [name]: report }));
    return { name, report };
  }

  /** @param {Trigger} trigger */
  function start({ name, fire, inEvent }) {
    if (!inEvent) {
      run.start({ name, get: () => probe(fire) });
      return;
    }
    // The page's own roots render first, so that the trace holds the probe's work alone.
    flushSync(() => run.start({ name, get: () => report }));
    const report = probe(fire);
  }

  return (
    <Experiment label={label} run={run}>
      <div className="triggers">
        {triggers.map((trigger) => (
          <div key={trigger.name} data-shown={trigger.name === run.result?.name}>
            {trigger.inEvent === 'pointermove' ? (
              <PointerPad label={trigger.label} onMove={() => start(trigger)} />
            ) : (
              <Button onClick={() => start(trigger)}>{trigger.label}</Button>
            )}
            <output aria-label={trigger.name}>
              {reports[trigger.name] && <Verdict report={reports[trigger.name]} />}
            </output>
          </div>
        ))}
      </div>
      {run.result && (
        <>
          <Findings {...run.result} />
          <Explanation>{explain(run.result.report)}</Explanation>
        </>
      )}
      <CSource excerpts={[shouldYieldSource]} summary="The C that answers React’s shouldYield" />
    </Experiment>
  );
}

mount('render-paths', <Renders label="Which path renders" triggers={EVENT_TRIGGERS} />);
mount('inside-a-task', <Renders label="An update inside a task" triggers={TASK_TRIGGERS} />);
