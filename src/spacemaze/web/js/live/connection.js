// What this screen knows of a table, and its requests to it.

/** @import { Changed, ChatLine, Edition, PresenceMessage, Protocol, State } from "protocol" */
/** @import { Requests } from "../net/host.js" */

import { redraw } from "../lib/dom.js";
import { ask, follow, reloadIfOld } from "../net/host.js";
import { forget, keep, keysTo } from "../net/keyring.js";
import { why } from "../text/reasons.js";
import { t } from "../text/words.js";
import { toast } from "../ui/messages.js";

/** Well under the most that a hello may hold. */
const MOST_KEYS = 12;

export class Connection {
  /** @param {string} id @param {(state: State, before: State | null) => void} onState @param {(lines: ChatLine[]) => void} onChat */
  constructor(id, onState, onChat) {
    this.id = id;
    this.onState = onState;
    this.onChat = onChat;
    /** @type {State | null} */
    this.state = null;
    /** @type {Edition | undefined} */
    this.edition = undefined;
    /** @type {PresenceMessage | null} */
    this.presence = null;
    /** The keys of the last hello, which `mine` answers one for one. @type {string[]} */
    this.offered = [];
    /** @type {Map<number, string>} */
    this.keys = new Map();
    this.offline = false;
    this.gone = false;
    /** When the turn's time runs out, by `performance.now`. @type {number | null} */
    this.deadline = null;
    /** @type {{version: number, arrived: (value?: unknown) => void}[]} */
    this.awaited = [];
    this.socket = follow(id, this);
  }

  get mine() {
    return [...this.keys.keys()];
  }

  get version() {
    return this.state?.version ?? 0;
  }

  get hostKey() {
    return this.state?.host ? keysTo(this.id).host_key : null;
  }

  hello() {
    const { keys, host_key } = keysTo(this.id);
    this.offered = keys;
    return { keys, host_key };
  }

  lost() {
    this.offline = true;
    redraw();
  }

  /** @param {Protocol["message"]} message */
  receive(message) {
    if (message.type === "beat") return;
    if (message.type === "state") this.takeState(message);
    else if (message.type === "presence") this.presence = message;
    else if (message.type === "chat") this.onChat(message.lines);
    else if (message.type === "refused") toast(why(message.reason));
    else if (message.type === "gone") {
      this.gone = true;
      this.socket.close();
      forget(this.id);
    }
    redraw();
  }

  /** @param {State} state */
  takeState(state) {
    reloadIfOld(state.build);
    const before = this.state;
    this.state = state;
    this.offline = false;
    this.edition = state.edition ?? this.edition;
    this.deadline = state.seconds_left === null ? null : performance.now() + 1000 * state.seconds_left;
    if (state.edition || `${state.mine}` !== `${before?.mine}`) this.sortKeys(state);
    this.onState(state, before);
    for (const { version, arrived } of this.awaited) if (version <= state.version) arrived();
    this.awaited = this.awaited.filter(({ version }) => version > state.version);
  }

  /** Learns which seat each key opens. One that opens none is kept, last: a restored backup may make it good again. @param {State} state */
  sortKeys({ mine }) {
    this.keys = new Map(this.offered.flatMap((key, index) => (mine[index] === null ? [] : [[mine[index], key]])));
    if (!this.offered.length) return;
    const held = keysTo(this.id);
    const lostASeat = this.keys.size < Math.max(1, held.seats.length) && this.state?.status !== "waiting";
    if (lostASeat) toast(t("seat.key_replaced"));
    keep(this.id, {
      ...held,
      keys: [...new Set([...this.keys.values(), ...held.keys])].slice(0, MOST_KEYS),
      seats: this.mine,
    });
  }

  /** Takes a new key to a seat. @param {string} key */
  addKey(key) {
    const held = keysTo(this.id);
    keep(this.id, { ...held, keys: [key, ...held.keys] });
    this.socket.connect();
  }

  /**
   * @template {keyof Requests} Name
   * @param {Name} name @param {Requests[Name]["body"]} body @param {number | "host" | null} as
   */
  ask(name, body, as) {
    const key = as === "host" ? this.hostKey : as === null ? null : this.keys.get(as);
    return ask(name, body, { table: this.id, key });
  }

  /**
   * Settles once the change has come back as a state.
   * @template {keyof Requests} Name
   * @param {Name} name @param {Requests[Name]["body"]} body @param {number | "host" | null} as
   */
  async change(name, body, as) {
    const answer = await this.ask(name, body, as);
    const { version } = /** @type {Changed} */ (answer);
    if (version > this.version) await new Promise((arrived) => this.awaited.push({ version, arrived }));
    return answer;
  }
}
