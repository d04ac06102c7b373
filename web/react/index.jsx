import shouldYieldSource from 'c:sw_core_should_yield';
import { useState } from 'react';
import { flushSync } from 'react-dom';
import { CSource } from '../shared/CSource.jsx';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { Explanation } from '../shared/Explanation.jsx';
import { plural } from '../shared/format.js';
import { mount } from '../shared/mount.jsx';
import { useRun } from '../shared/runs.js';
import { Findings, Verdict } from './Findings.jsx';
import { PointerPad } from './PointerPad.jsx';
import { probe } from './probe.jsx';
import { EVENT_TRIGGERS, TASK_TRIGGERS } from './triggers.js';
import './react.css';

/** @import { Report } from './probe.jsx' */
/** @import { Trigger } from './triggers.js' */

/** @param {Report} report */
function explain({ task, slices }) {
  if (!task)
    return 'React rendered all the rows right after the handler, in a microtask, without the scheduler.';
  return slices > 1
    ? `One task rendered the rows. It returned a continuation ${plural(slices - 1, 'time')}, and each time the browser got a turn.`
    : 'The task waited its turn, then rendered all the rows without a pause.';
}

/** @param {{ label: string, triggers: Trigger[] }} props */
function Renders({ label, triggers }) {
  const [reports, setReports] = useState(/** @type {Record<string, Report | undefined>} */ ({}));
  const run = useRun(measure);

  /** @param {{ name: string, get: () => Promise<Report> }} render */
  async function measure({ name, get }) {
    const report = await get();
    setReports((before) => ({ ...before, [name]: report }));
    return { name, report };
  }

  /** @param {Trigger} trigger */
  function start({ name, fire, inEvent }) {
    /** @param {() => Promise<Report>} get */
    function begin(get) {
      setReports({ ...reports, [name]: undefined });
      run.start({ name, get });
    }
    if (!inEvent) {
      begin(() => probe(fire));
      return;
    }
    // The page's own roots render first, so that the trace holds the probe's work alone.
    flushSync(() => begin(() => report));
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
              <Verdict report={reports[trigger.name]} />
            </output>
          </div>
        ))}
      </div>
      {run.result && (
        <>
          <Explanation>{explain(run.result.report)}</Explanation>
          <Findings {...run.result} />
        </>
      )}
      <CSource excerpts={[shouldYieldSource]} summary="The C that answers React’s shouldYield" />
    </Experiment>
  );
}

mount('render-paths', <Renders label="Which path renders" triggers={EVENT_TRIGGERS} />);
mount('inside-a-task', <Renders label="An update inside a task" triggers={TASK_TRIGGERS} />);
