// A stack overflow can happen in any call, the C code's too, and would leave a change half made.
// So each change first uses as much stack as it could need. If that overflows, nothing has changed.

/** As arguments, these take 2 KB of the stack. */
const FILLER_ARGUMENTS = new Array(256).fill(0);
/** 48 KB, since V8 compiles a function at its first call, and wants 40 KB for that. */
const FIRST_DEPTH = 24;
const REPEAT_DEPTH = 2;

let framesLeft = 0;
const latest = { change: /** @type {unknown} */ (null), root: 0, lane: 0 };

function descend() {
  if (framesLeft-- > 0) Reflect.apply(descend, undefined, FILLER_ARGUMENTS);
}

/** Throws the engine's own error if the stack is nearly full. */
export function requireStack(depth = FIRST_DEPTH) {
  framesLeft = depth;
  descend();
}

/**
 * The same, for changes that programs make by the thousand. The full check takes microseconds, and
 * a repeat of the latest change needs less: the functions that it runs are compiled by now.
 * @param {unknown} change
 */
export function requireStackAgain(change, root = 0, lane = 0) {
  if (change === latest.change && root === latest.root && lane === latest.lane) {
    requireStack(REPEAT_DEPTH);
  } else {
    requireStack();
    latest.change = change;
    latest.root = root;
    latest.lane = lane;
  }
}

/** Called once the host has had a turn, in which an engine may have dropped compiled code. */
export function forgetLatestChange() {
  latest.change = null;
}
