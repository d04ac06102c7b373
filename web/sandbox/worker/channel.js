// A MessageChannel whose messages are host tasks on the virtual clock.

/** @param {(deliver: () => void) => void} post Asks for a host task. */
export function channelOn(post) {
  class Port extends EventTarget {
    /** The other end, until either end is closed. @type {Port | undefined} */
    #other;
    /** Holds the messages until the port is started. @type {unknown[] | undefined} */
    #held = [];
    /** @type {((event: Event) => void) | null} */
    #onmessage = null;

    /** @param {Port} [other] */
    constructor(other) {
      super();
      this.#other = other;
      if (other) other.#other = this;
      this.addEventListener('message', (event) => this.#onmessage?.(event));
    }

    get onmessage() {
      return this.#onmessage;
    }

    set onmessage(handler) {
      this.#onmessage = handler;
      this.start();
    }

    /** @param {unknown} data */
    #receive(data) {
      if (this.#held) this.#held.push(data);
      else post(() => this.dispatchEvent(new MessageEvent('message', { data })));
    }

    /** @param {unknown} data */
    postMessage(data) {
      if (this.#other) this.#other.#receive(structuredClone(data));
    }

    start() {
      const held = this.#held ?? [];
      this.#held = undefined;
      for (const data of held) this.#receive(data);
    }

    close() {
      if (this.#other) this.#other.#other = undefined;
      this.#other = undefined;
    }
  }

  return class MessageChannel {
    port1 = new Port();
    port2 = new Port(this.port1);
  };
}
