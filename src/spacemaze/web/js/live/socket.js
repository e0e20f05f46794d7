// A table's socket. It notices a dead connection, and reconnects by itself.

/** The server sends a beat every 3 s. */
const SILENCE_MS = 8000;
const LONGEST_WAIT_MS = 4000;

export class TableSocket {
  /** @param {string} id @param {() => object} hello @param {(message: any) => void} receive @param {() => void} lost */
  constructor(id, hello, receive, lost) {
    this.url = new URL(`ui/tables/${id}/socket`, location.href.split("#")[0]).href.replace(/^http/, "ws");
    this.hello = hello;
    this.receive = receive;
    this.lost = lost;
    this.failures = 0;
    this.timer = 0;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.connect();
  }

  /** Also says hello anew, when this screen's keys have changed. */
  connect() {
    this.close();
    const socket = new WebSocket(this.url);
    this.socket = socket;
    socket.onopen = () => socket.send(JSON.stringify(this.hello()));
    socket.onclose = () => this.retry();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type !== "refused") this.failures = 0;
      this.expectMessage();
      this.receive(message);
    };
    this.expectMessage();
  }

  expectMessage() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.retry(), SILENCE_MS);
  }

  retry() {
    this.close();
    this.lost();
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
