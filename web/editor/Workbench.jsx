// An editor with its buttons, and what became of the code: the part that the playground and the
// exercises share.
import { useRef } from 'react';
import { Button, Experiment } from '../shared/Experiment.jsx';
import { formatNumber } from '../shared/format.js';
import { useRun } from '../shared/runs.js';
import { DraftButtons } from './DraftButtons.jsx';
import { Editor } from './Editor.jsx';
import { loadScript } from './load-script.js';

/** @import { ReactNode } from 'react' */
/** @import { Problem, Report } from '../sandbox/types.js' */
/** @typedef {(line: number) => void} GoToLine */

/** @param {{ problem: Problem, goToLine: GoToLine }} props */
function ProblemText({ problem: { text, line }, goToLine }) {
  if (!line) return text;
  return (
    <>
      <button type="button" className="quiet line-link" onClick={() => goToLine(line)}>
        Line {line}
      </button>
      : {text}
    </>
  );
}

/** @param {{ report: Report, timed: boolean, goToLine: GoToLine }} props */
function Log({ report: { log, omitted }, timed, goToLine }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long log scrolls, by keyboard too
    <div className="log" role="log" aria-live="off" aria-label="Log" tabIndex={0}>
      <ol>
        {log.map((entry, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: lines can be equal
          <li key={index}>
            <span className="log-time">{timed ? `${formatNumber(entry.time)} ms` : 'log'}</span>
            <span className={entry.isError ? 'log-text error' : 'log-text'}>
              <ProblemText problem={entry} goToLine={goToLine} />
            </span>
          </li>
        ))}
      </ol>
      {omitted > 0 && <p className="note">The log is full: {formatNumber(omitted)} left out.</p>}
    </div>
  );
}

/**
 * @param {{ code: string, exercise?: string }} input
 * @param {{ signal: AbortSignal }} context
 */
async function runCode({ code, exercise }, { signal }) {
  const { launch } = await loadScript('sandbox');
  return { code, report: await launch(code, { signal, exercise }) };
}

/**
 * @param {object} props
 * @param {string} props.name The frame's.
 * @param {string} props.label The editor's. A result is shown only under the label that it ran with.
 * @param {import('./drafts.js').Draft} props.draft
 * @param {string} [props.exercise] The function to check. Without it, the code is simply run.
 * @param {(report: Report | undefined) => ReactNode} props.showResult
 * @param {ReactNode} [props.header]
 * @param {ReactNode} [props.buttons]
 * @param {ReactNode} [props.underButtons]
 * @param {ReactNode} [props.children] Goes last.
 */
export function Workbench({ name, label, draft, exercise, showResult, ...slots }) {
  const editor = useRef(/** @type {import('./Editor.jsx').EditorHandle | null} */ (null));
  const run = useRun(runCode, label);
  const report = run.result?.report;
  const outdated = report && run.result?.code !== draft.code;
  const fault = report?.problem ?? report?.log.find((entry) => entry.isError);
  const verb = exercise ? 'Check' : 'Run';
  const start = () => run.start({ code: draft.code, exercise });
  /** @type {GoToLine} */
  const goToLine = (line) => editor.current?.goToLine(line);

  return (
    // A hidden tab does not change results on a virtual clock.
    <Experiment label={name} run={{ ...run, hidden: false }}>
      {slots.header}
      <Editor
        ref={editor}
        label={label}
        code={draft.code}
        problem={outdated ? undefined : fault}
        onChange={draft.edit}
        onRun={start}
      />
      <div className="controls">
        <Button className="primary" onClick={start}>
          {verb}
        </Button>
        <DraftButtons draft={draft} noun="code" />
        {slots.buttons}
        <span className="note shortcut">
          <kbd>Ctrl</kbd> or <kbd>⌘</kbd> + <kbd>Enter</kbd> {exercise ? 'checks' : 'runs'} the code
        </span>
      </div>
      {slots.underButtons}
      {draft.unsaved && (
        <p className="note">This browser would not store your edits, so a reload will lose them.</p>
      )}
      {outdated && (
        <p className="label outdated">
          The result below is from earlier code. Press {verb} for a new one.
        </p>
      )}
      {report?.problem && (
        <p className="notice problem" role="alert">
          <ProblemText problem={report.problem} goToLine={goToLine} />
        </p>
      )}
      {showResult(report)}
      {report && report.log.length > 0 && (
        <Log report={report} timed={!exercise} goToLine={goToLine} />
      )}
      {slots.children}
    </Experiment>
  );
}
