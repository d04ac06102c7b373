// What a running call and JavaScript tell each other: results, data, progress and awaits.
// messages.c is the other half. After a call has settled, its messages are ignored.

/**
 * A copy of a value of C's.
 * @param {number} kind The code of its letter.
 * @param {number} number
 * @param {number} address
 * @param {number} size
 */
function swFromC(kind, number, address, size) {
  const letter = String.fromCharCode(kind);
  if (letter === 'n') return number;
  const start = address >>> 0;
  if (letter === 'b') return HEAPU8.slice(start, start + size);
  if (!start) return null;
  // Not UTF8ToString, which drops a byte order mark from a long text and keeps it in a short one.
  const decoder = new TextDecoder('utf-8', { ['ignoreBOM']: true });
  return decoder.decode(HEAPU8.slice(start, HEAPU8.indexOf(0, start)));
}

/**
 * Calls one of the caller's listeners. If it throws, the call stops, and C returns by its own paths.
 * @param {SwCall} call
 * @param {(...values: any[]) => void} listener
 * @param {unknown[]} values
 */
function swCallListener(call, listener, values) {
  try {
    listener(...values);
  } catch (error) {
    if (swHasExited()) throw error;
    swStopCall(call, error);
  }
}

/** @type {SwTakesValue} */
function sw_js_set_result(address, kind, number, from, size) {
  const call = swPromises.calls[address];
  if (call) call.result = swFromC(kind, number, from, size);
}

/** @type {SwTakesValue} */
function sw_js_send(address, kind, number, from, size) {
  const call = swPromises.calls[address];
  if (!call || !call.options.dataListener) return;
  swCallListener(call, call.options.dataListener, [swFromC(kind, number, from, size)]);
}

/** @type {SwTakesValue} */
function sw_js_add_argument(address, kind, number, from, size) {
  const call = swPromises.calls[address];
  if (call) call.awaitArguments.push(swFromC(kind, number, from, size));
}

/** Calls `onProgress` with the last report, if that is new. @param {SwCall} call */
function swDeliverProgress(call) {
  const progress = call.progress;
  if (!progress || !call.options.progressListener) return;
  clearTimeout(progress.timer);
  call.progress = null;
  swCallListener(call, call.options.progressListener, progress.values);
}

/**
 * @param {number} address
 * @param {number} done
 * @param {number} total
 */
function sw_js_report_progress(address, done, total) {
  const call = swPromises.calls[address];
  if (!call || !call.options.progressListener) return;
  const timer = call.progress
    ? call.progress.timer
    : setTimeout(() => swDeliverProgress(call), SW_PROGRESS_INTERVAL_MS);
  call.progress = { timer, values: [done, total >= 0 ? total : undefined] };
}

/**
 * What an awaited function gave, as C takes it. Throws a TypeError for another kind of value.
 * @param {number} outcome An sw_await_outcome.
 * @param {unknown} value
 * @param {string} name
 */
function swToAnswer(outcome, value, name) {
  if (value === undefined || value === null) {
    return { outcome, letter: '\0', value: swToArgument(0, 'n', name) };
  }
  const given = typeof value === 'boolean' ? Number(value) : value;
  const letter = typeof given === 'number' ? 'n' : typeof given === 'string' ? 's' : 'b';
  const what = `The result of ${name}, unless a number or a string,`;
  return { outcome, letter, value: swToArgument(given, letter, what) };
}

/** The text of whatever was thrown. @param {any} error */
function swMessageOf(error) {
  try {
    return String(Object(error).message || error);
  } catch (_unprintable) {
    return 'an error that has no text';
  }
}

/**
 * @param {number} address
 * @param {number} nameAddress
 * @param {number} receive A C function.
 */
function sw_js_await(address, nameAddress, receive) {
  const call = swPromises.calls[address];
  if (!call) return false;
  const name = UTF8ToString(nameAddress);
  const functions = call.options.awaitable;
  const controller = new AbortController();
  call.awaiting = controller;
  new Promise((resolve) => {
    const args = call.awaitArguments.splice(0);
    // A script may choose the name, and must not reach what every object inherits.
    if (typeof functions[name] !== 'function' || functions[name] === Object()[name]) {
      throw new TypeError(`The call's functions have no "${name}"`);
    }
    resolve(functions[name](...args, { ['signal']: controller.signal }));
  })
    .then((value) => swToAnswer(SW_AWAIT_VALUE, value, name))
    .catch((error) => swToAnswer(SW_AWAIT_REJECTED, swMessageOf(error), name))
    .then((answer) => {
      if (!swIsOpen(call)) return;
      call.awaiting = null;
      const value = answer.value;
      const head = [address, answer.outcome, answer.letter.charCodeAt(0)];
      const room = swCallC('iiiidi', receive, [...head, value.number, value.bytes.length]);
      if (room) HEAPU8.set(value.bytes, room >>> 0);
    });
  return true;
}
