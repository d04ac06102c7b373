import { Code } from '../editor/Code.jsx';
import { useDraft } from '../editor/drafts.js';
import { Workbench } from '../editor/Workbench.jsx';
import { Button } from '../shared/Experiment.jsx';
import { Timeline } from '../shared/Timeline.jsx';
import { Help } from './Help.jsx';

/** @typedef {typeof import('source:*').default} Source */

/** @param {{ verdict: import('../sandbox/types.js').Verdict | undefined, name: string }} props */
function Result({ verdict, name }) {
  return (
    <>
      <output className={verdict ? 'result verdict' : 'no-result'} data-passed={verdict?.passed}>
        {verdict && (
          <>
            {verdict.passed ? 'Right.' : 'Not yet.'} <small>{verdict.text}</small>
          </>
        )}
      </output>
      {verdict && verdict.rows.length > 0 && (
        <div className="difference">
          <p className="label">The smallest input on which the check found a difference</p>
          <dl>
            {verdict.rows.map(({ label, text }) => (
              <div key={label}>
                <dt>{label}</dt>
                <dd>{text}</dd>
              </div>
            ))}
          </dl>
        </div>
      )}
      {verdict?.recording && <Timeline recording={verdict.recording} name={`exercise-${name}`} />}
    </>
  );
}

/**
 * @param {object} props
 * @param {string} props.name Of the function that the reader writes, and of its check.
 * @param {Source} props.start
 * @param {Source} props.solution
 * @param {import('react').ReactNode} props.hint
 */
export function CodeExercise({ name, start, solution, hint }) {
  const draft = useDraft(`exercise/${name}`, start.code, solution.code);
  return (
    <Workbench
      name={`Exercise: ${name}`}
      label={`Your code for ${name}`}
      exercise={name}
      draft={draft}
      showResult={(report) => <Result verdict={report?.verdict} name={name} />}
    >
      <Help hint={hint}>
        <Code source={solution} />
        <Button className="small" onClick={() => draft.replace(solution.code)}>
          Put it in the editor
        </Button>
      </Help>
    </Workbench>
  );
}
