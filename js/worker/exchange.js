// One call as either side sees it: the steps that send values in pieces, and receive them.
import { Reader } from './reader.js';

/** @import { Job, Steps } from '../tasks/job.js' */
/** @import { Message, Post } from './ports.js' */

/** Enough to keep both threads working, and few enough to take little memory. */
const MOST_IN_FLIGHT = 8;

export class Exchange {
  /** @param {Post} post */
  constructor(post) {
    this.post = post;
    /** @type {Message[]} */
    this.inbox = [];
    this.wake = () => {};
  }

  /** @param {Message} message */
  deliver(message) {
    this.inbox.push(message);
    this.wake();
  }

  /** Comes after the messages that have arrived, so a whole result still counts. @param {unknown} error */
  fail(error) {
    this.deliver({ slicewise: 'error', error });
  }

  /** @returns {Steps<Message>} */
  *nextMessage() {
    if (this.inbox.length === 0) {
      yield new Promise((resolve) => {
        this.wake = () => resolve(undefined);
      });
    }
    const message = /** @type {Message} */ (this.inbox.shift());
    if (message.slicewise === 'error') throw message.error;
    return message;
  }

  /**
   * @param {import('./writer.js').Writer} writer
   * @param {Message} first What the first piece travels in.
   * @returns {Steps<void>}
   */
  *send(writer, first) {
    yield* writer.readBeforeTransfer();
    const { transfer } = writer;
    this.post({ ...first, transfer, piece: writer.next(), isLast: writer.isDone }, transfer);
    for (let sent = 1; !writer.isDone; sent++) {
      // Until the last piece, the other side sends only `taken`.
      if (sent >= MOST_IN_FLIGHT) yield* this.nextMessage();
      yield;
      this.post({ slicewise: 'piece', piece: writer.next(), isLast: writer.isDone });
    }
  }

  /**
   * @param {Job['progress']} [progress] Takes the other side's reports.
   * @returns {Steps<unknown[]>}
   */
  *receive(progress) {
    /** @type {Reader | undefined} */
    let reader;
    for (;;) {
      const message = yield* this.nextMessage();
      if (message.slicewise === 'taken') continue;
      if (message.slicewise === 'progress') {
        if (progress) Object.assign(progress, message.report);
        yield;
        continue;
      }
      // A small value is not worth a turn of its own.
      if (reader || !message.isLast) yield;
      reader = reader ?? new Reader(message.transfer);
      reader.read(message.piece);
      if (message.isLast) return reader.values;
      this.post({ slicewise: 'taken' });
    }
  }
}
