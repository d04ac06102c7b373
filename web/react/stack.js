/** Chrome writes "at Object.name (file)"; Firefox and Safari write "name@file". */
const FUNCTION_NAME = /^(?:\s+at )?(?:[\w$]+\.)*([\w$]+)(?: \[as \w+\])?(?: \(|@)/;

/**
 * The named functions on the stack, from the outermost down to `innermost`.
 * @param {string} innermost
 */
export function readStack(innermost) {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 50;
  const { stack = '' } = new Error();
  Error.stackTraceLimit = limit;

  // Firefox goes on past the start of the stack, to what asked for this call; a star marks that.
  const [ownFrames] = stack.split(/^[^@\n]*\*/m);
  const names = ownFrames
    .split('\n')
    .flatMap((line) => line.match(FUNCTION_NAME)?.[1] ?? [])
    // Bundlers number the names that clash.
    .map((name) => name.replace(/\$?\d+$/, ''));
  return names.slice(Math.max(names.indexOf(innermost), 0)).reverse();
}
