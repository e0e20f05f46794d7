// The transport to a server: a POST for each request, and a socket that notices a dead connection and reconnects.

/** @import { Follower, Transport } from "./transport.js" */

import { Refusal } from "../lib/refusal.js";

/** The server sends a beat every 3 s. */
const SILENCE_MS = 8000;
const LONGEST_WAIT_MS = 4000;
const ANSWER_MS = 30_000;

/** @type {Transport} */
export const server = {
  async send(name, body, { table, key }) {
    const response = await fetch(table ? `ui/tables/${table}/${name}` : `ui/${name}`, {
      method: "POST",
      headers: key ? { Authorization: `Bearer ${key}` } : {},
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(ANSWER_MS),
    }).catch(() => null);
    const answer = await response?.json().catch(() => null);
    if (!response?.ok || answer === null) throw new Refusal(answer);
    return answer;
  },
  listen: (table, follower) => new Socket(`ui/tables/${table}/socket`, follower),
};

class Socket {
  /** @param {string} path @param {Follower} follower */
  constructor(path, follower) {
    this.url = new URL(path, location.href).href.replace(/^http/, "ws");
    this.follower = follower;
    this.failures = 0;
    this.timer = 0;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.connect();
  }

  connect() {
    this.close();
    const socket = new WebSocket(this.url);
    this.socket = socket;
    socket.onopen = () => socket.send(JSON.stringify(this.follower.hello()));
    socket.onclose = () => this.retry();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type !== "refused") this.failures = 0;
      this.expectMessage();
      this.follower.receive(message);
    };
    this.expectMessage();
  }

  expectMessage() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.retry(), SILENCE_MS);
  }

  retry() {
    this.close();
    this.follower.lost();
    // Spread out, so that a restarted server is not met by every page at once.
    const wait = Math.min(LONGEST_WAIT_MS, 250 * 2 ** this.failures++) * (0.5 + Math.random() / 2);
    this.timer = setTimeout(() => this.connect(), wait);
  }

  close() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    Object.assign(this.socket, { onopen: null, onclose: null, onmessage: null });
    this.socket.close();
    this.socket = null;
  }
}
