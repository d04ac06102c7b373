// The two ends of a worker, in a browser and in Node, and the messages that pass between them.

/**
 * A worker has one call at a time, so no message needs to say which call it is about.
 * - The worker begins with `ready`. It says so again at the page's `hello`, since the page may have
 *   started it long before it listened.
 * - The page sends `call` and the pieces of the arguments. The worker answers with the pieces of the
 *   result or with `error`, and may send `progress` before that.
 * - Each side answers a piece that is not the last with `taken`.
 * - The page ends a call that has no result with `stop`, and waits for `stopped`.
 * - A browser has no event for a worker's `exit`, or for an unhandled `rejection` while it loads.
 * @typedef {'hello' | 'ready' | 'call' | 'piece' | 'taken' | 'progress' | 'error' | 'stop'
 *   | 'stopped' | 'exit' | 'rejection'} Type
 */

/** Its key tells it from a program's own messages. @typedef {{ slicewise: Type, [field: string]: any }} Message */

/** @typedef {(message: Message, transfer?: any[]) => void} Post */

/**
 * The module is asked for at run time, where no bundler sees it.
 * @param {string} name
 * @returns {any}
 */
export function nodeModule(name) {
  try {
    return globalThis.process?.getBuiltinModule?.(name);
  } catch {
    // Next.js's edge sandbox has the function, and throws when it is called.
    return undefined;
  }
}

/**
 * @param {any} port A worker, Node's `parentPort`, or a worker's global object.
 * @param {(message: Message) => void} receive
 * @param {(error: Error) => void} lose Called for a message that could not be read.
 */
export function listen(port, receive, lose) {
  const onData = (/** @type {any} */ data) => data?.slicewise && receive(data);
  const onLoss = () => lose(new Error('A value could not be cloned into the other thread'));
  if (port.addEventListener) {
    port.addEventListener(
      'message',
      (/** @type {MessageEvent} */ event) => void onData(event.data),
    );
    port.addEventListener('messageerror', onLoss);
  } else {
    port.on('message', onData).on('messageerror', onLoss);
  }
}

/** Nobody may be reading a worker's output. */
const OUTPUT_PATIENCE_MS = 100;

/**
 * Node passes on a worker's console output a write at a time, and an idle worker lets the process
 * exit before the rest. So an answer waits for that output.
 * @returns {Promise<unknown> | undefined}
 */
export function pendingOutput() {
  const { stdout, stderr } = globalThis.process ?? {};
  const streams = [stdout, stderr].filter((stream) => stream?.writableLength);
  if (streams.length === 0) return undefined;
  return Promise.race([
    Promise.all(streams.map((stream) => new Promise((resolve) => stream.write('', resolve)))),
    new Promise((resolve) => setTimeout(resolve, OUTPUT_PATIENCE_MS)),
  ]);
}
