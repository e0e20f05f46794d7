// Calls between the page and a worker, in both directions.

/** @typedef {Record<string, (...values: any[]) => unknown>} Handlers */

export class Channel {
  /**
   * @param {{postMessage: (data: unknown) => void, onmessage: ((event: MessageEvent) => void) | null}} port
   * @param {Handlers} handlers what the other end may call
   */
  constructor(port, handlers) {
    this.port = port;
    this.made = 0;
    /** @type {Map<number, {resolve: (value: any) => void, reject: (error: Error) => void}>} */
    this.waiting = new Map();
    /** @type {Error | null} */
    this.broken = null;
    /** Called when the other end has thrown. */
    this.onFailure = () => {};
    port.onmessage = async ({ data: { number, name, values, value, error } }) => {
      if (!name) return this.settle(number, value, error && new Error(error));
      try {
        port.postMessage({ number, value: await handlers[name](...values) });
      } catch (failure) {
        port.postMessage({ number, error: String(failure) });
      }
    };
  }

  /** @param {string} name @param {...unknown} values @returns {Promise<any>} */
  call(name, ...values) {
    return new Promise((resolve, reject) => {
      if (this.broken) return reject(this.broken);
      this.waiting.set(++this.made, { resolve, reject });
      this.port.postMessage({ number: this.made, name, values });
    });
  }

  /** @param {number} number @param {unknown} value @param {Error} [error] */
  settle(number, value, error) {
    const call = this.waiting.get(number);
    this.waiting.delete(number);
    if (!error) return call?.resolve(value);
    call?.reject(error);
    this.onFailure();
  }

  /** Every call fails from now on, and so do those that wait. @param {Error} error */
  close(error) {
    this.broken = error;
    this.port.onmessage = null;
    for (const number of this.waiting.keys()) this.settle(number, null, error);
  }
}
