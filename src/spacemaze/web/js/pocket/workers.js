// A worker as the page sees it: started when it is first needed, and again after it dies.

/** @import { Handlers } from "./channel.js" */

import { Channel } from "./channel.js";

export class KeptWorker {
  /**
   * @param {string} name @param {() => Promise<unknown[]>} startWith @param {Handlers} [handlers]
   * @param {() => void} [onDeath] for one that had started
   */
  constructor(name, startWith, handlers = {}, onDeath = () => {}) {
    this.name = name;
    this.startWith = startWith;
    this.handlers = handlers;
    this.onDeath = onDeath;
    this.running = false;
    /** @type {Promise<Channel> | null} */
    this.started = null;
  }

  start() {
    this.started ??= this.launch().catch((error) => {
      this.started = null;
      throw error;
    });
    return this.started;
  }

  /** Python catches its own errors, so a call fails only if the worker is past saving. @param {string} name @param {...unknown} values */
  async call(name, ...values) {
    return (await this.start()).call(name, ...values);
  }

  async launch() {
    const values = await this.startWith();
    const worker = new Worker(new URL(`./${this.name}_worker.js`, import.meta.url), {
      type: "module",
      name: this.name,
    });
    // WebKit freezes a page that is left, and a transaction frozen with it would block the store for every other page.
    addEventListener("pagehide", ({ persisted }) => persisted && worker.terminate());
    const channel = new Channel(worker, this.handlers);
    const bury = () => {
      if (channel.broken) return;
      worker.terminate();
      channel.close(new Error(`The ${this.name} worker has stopped.`));
      if (!this.running) return;
      Object.assign(this, { running: false, started: null });
      this.onDeath();
    };
    worker.onerror = channel.onFailure = bury;
    // A worker that is killed sends no event, but it lets go of its lock.
    const lock = `spacemaze.${this.name}.${Math.random()}`;
    if (await channel.call("holdForLife", lock)) navigator.locks.request(lock, bury);
    await channel.call("start", ...values);
    this.running = true;
    return channel;
  }
}
