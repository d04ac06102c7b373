// The entry of sandbox.js, which the page loads when the reader first runs some code.
import runtime from 'bundle:./worker/main.js';
import { compile } from './compile.js';
import { runApart } from './frame.js';
import { MAX_CODE_LENGTH, MAX_REAL_SECONDS } from './limits.js';
import { readReport } from './report.js';

/** @param {import('./types.js').Problem} problem */
const failure = (problem) => readReport({ problem });

/**
 * @param {string} code The reader's.
 * @param {object} options
 * @param {AbortSignal} options.signal
 * @param {string} [options.exercise] The name of the function to check. Without it, the code is run.
 * @returns {Promise<import('./types.js').Report>}
 */
export async function launch(code, { signal, exercise }) {
  if (code.length > MAX_CODE_LENGTH) {
    const limit = MAX_CODE_LENGTH.toLocaleString('en-US');
    return failure({ text: `The code is longer than the limit of ${limit} characters.` });
  }
  const compiled = compile(code, exercise);
  if ('problem' in compiled) return failure(compiled.problem);

  // The reader's code comes first, so that the line numbers in a stack are the editor's.
  const options = JSON.stringify({ lines: compiled.lines, exercise });
  const script = `${compiled.script}\n${runtime}\n$bundle.start($program, ${options});`;
  const overtime = AbortSignal.timeout(MAX_REAL_SECONDS * 1000);
  try {
    return readReport(await runApart(script, AbortSignal.any([signal, overtime])));
  } catch (error) {
    if (!overtime.aborted) throw error;
    return failure({
      text: `The code was stopped after ${MAX_REAL_SECONDS} seconds of real time, and its output is lost. Look for a call that takes very long, such as a regular expression that backtracks.`,
    });
  }
}
