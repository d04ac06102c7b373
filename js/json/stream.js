// Writes a value into a stream, with a job that waits whenever nobody reads.
import { Job } from '../tasks/job.js';
import { Writer } from './writer.js';

/** The least characters in a chunk, but for the last. */
const CHUNK = 64 * 1024;

/**
 * @param {Writer} writer
 * @param {unknown} value
 * @param {(text: string) => Promise<void>} send Resolves once more is wanted.
 * @returns {import('../tasks/job.js').Steps<void>}
 */
function* chunkSteps(writer, value, send) {
  const steps = writer.document(value);
  let step = steps.next();
  for (; !step.done; step = steps.next()) {
    if (writer.length >= CHUNK) yield send(writer.take());
    yield;
  }
  if (step.value === undefined) throw new TypeError('stringifyStream: the value has no JSON text');
  if (step.value) yield send(step.value);
}

/**
 * @param {unknown} value
 * @param {import('../tasks/options.js').CheckedOptions} options
 * @param {string} gap
 * @returns {ReadableStream<ReturnType<TextEncoder['encode']>>}
 */
export function createStream(value, options, gap) {
  const name = 'stringifyStream';
  const encoder = new TextEncoder();
  /** @type {Job | undefined} */
  let job;
  let goOn = () => {};

  /** @param {ReadableStreamDefaultController} stream */
  function start(stream) {
    /** @type {(text: string) => Promise<void>} */
    const send = (text) =>
      new Promise((resolve) => {
        goOn = resolve;
        stream.enqueue(encoder.encode(text));
      });
    job = new Job(
      { options, name, steps: (job) => chunkSteps(new Writer(name, job, gap), value, send) },
      { resolve: () => stream.close(), reject: (error) => stream.error(error) },
    );
    job.start();
  }

  return new ReadableStream(
    { pull: (stream) => (job ? goOn() : start(stream)), cancel: (reason) => job?.stopWith(reason) },
    { highWaterMark: 0 },
  );
}
