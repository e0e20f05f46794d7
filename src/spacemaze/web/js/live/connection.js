// What this screen knows of a table, and its requests to it.

/** @import { Changed, ChatLine, Edition, PresenceMessage, Protocol, State } from "protocol" */
/** @import { Requests } from "../net/host.js" */

import { redraw } from "../lib/dom.js";
import { delay } from "../lib/lifetime.js";
import { refusedWith } from "../lib/refusal.js";
import { about, ask, follow } from "../net/host.js";
import { why } from "../text/reasons.js";
import { t } from "../text/words.js";
import { closeDialog } from "../ui/dialogs.js";
import { toast } from "../ui/messages.js";

/** So many failures, with the host answering all the while, mean that something in between blocks sockets. */
const FAILURES_TO_DIAGNOSE = 2;
const DIAGNOSE_MS = 5000;
/** The state that follows a change is not waited for longer. It will come when the socket is back. */
const STATE_MS = 10_000;

export class Connection {
  /** @param {string} id @param {(state: State, before: State | null) => void} onState @param {(lines: ChatLine[]) => void} onChat @param {AbortSignal} signal */
  constructor(id, onState, onChat, signal, spectator = false) {
    this.spectator = spectator;
    this.signal = signal;
    this.id = id;
    this.onState = onState;
    this.onChat = onChat;
    /** @type {State | null} */
    this.state = null;
    /** @type {Edition | undefined} */
    this.edition = undefined;
    /** @type {PresenceMessage | null} */
    this.presence = null;
    /** Why the table is not being followed, in words. */
    this.trouble = "";
    this.failures = 0;
    this.gone = false;
    /** Whether a seat is being given up, which is then no news. */
    this.leaving = false;
    /** When the last state came, and when the connection was lost, by `performance.now`. */
    this.heardAt = 0;
    this.lostAt = 0;
    /** @type {{isIt: (state: State) => boolean, arrived: (value?: unknown) => void}[]} */
    this.expected = [];
    this.socket = follow(id, this, signal);
    delay(DIAGNOSE_MS, signal).then(() => void (this.state || this.trouble || this.gone || this.diagnose()));
  }

  get mine() {
    return this.state?.mine ?? [];
  }

  get version() {
    return this.state?.version ?? 0;
  }

  /** Whether one person plays here, against bots. */
  get isSolo() {
    return this.mine.length === 1 && !this.hasOthers;
  }

  /** Whether anyone plays here from another screen. */
  get hasOthers() {
    return Boolean(this.state?.seats.some(({ name }, seat) => name !== undefined && !this.mine.includes(seat)));
  }

  /** Whether the position is still as it was at this version. @param {number} version */
  holds(version) {
    return this.state !== null && this.state.moved <= version && version <= this.version;
  }

  /** It stands still while the server is away, as the server's own clock does. */
  get secondsLeft() {
    const left = this.state?.seconds_left ?? null;
    return left === null ? null : Math.max(0, left - ((this.lostAt || performance.now()) - this.heardAt) / 1000);
  }

  /** In a rematch, the time for everyone to arrive comes on top of the first turn's. */
  get turnLeft() {
    return this.secondsLeft && Math.min(this.secondsLeft, this.state?.options.turn_seconds ?? 0);
  }

  lost() {
    this.lostAt ||= performance.now();
    this.trouble ||= t("offline");
    if (++this.failures >= FAILURES_TO_DIAGNOSE) this.diagnose();
    redraw();
  }

  async diagnose() {
    const { failures, heardAt } = this;
    const answers = await ask("me", {}).then(
      () => true,
      () => false,
    );
    // A server that has only just come back answers too.
    await delay(answers && this.state ? DIAGNOSE_MS : 0, this.signal);
    if (this.heardAt !== heardAt || this.failures < failures || !about.online) return;
    this.trouble = answers ? t("offline.blocked") : t("offline");
    redraw();
  }

  /** @param {Protocol["message"]} message */
  receive(message) {
    if (message.type === "beat") return;
    if (message.type === "state") this.takeState(message);
    else if (message.type === "presence") this.presence = message;
    else if (message.type === "chat") this.onChat(message.lines);
    else if (message.type === "refused") Object.assign(this, { trouble: why(message.reason), failures: -1 });
    else if (message.type === "gone") {
      this.gone = true;
      this.socket.close();
      closeDialog();
    }
    redraw();
  }

  /** @param {State} state */
  takeState(state) {
    const before = this.state;
    Object.assign(this, { state, trouble: "", failures: 0, heardAt: performance.now(), lostAt: 0 });
    this.edition = state.edition ?? this.edition;
    if (state.mine.length < (before?.mine.length ?? 0)) {
      if (!this.leaving) toast(state.status === "waiting" ? t("lobby.freed") : t("seat.key_replaced"));
      this.leaving = false;
    }
    this.onState(state, before);
    for (const { isIt, arrived } of this.expected) if (isIt(state)) arrived();
    this.expected = this.expected.filter(({ isIt }) => !isIt(state));
  }

  /** @param {number} seat */
  freeSeat(seat) {
    this.leaving = this.mine.includes(seat);
    return this.change("free_seat", { seat });
  }

  /**
   * @template {keyof Requests} Name
   * @param {Name} name @param {Requests[Name]["body"]} body @param {number | null} [seat] for which it is asked
   */
  ask(name, body, seat = null) {
    const guest = seat !== null && seat !== this.state?.own;
    return ask(name, body, { table: this.id, signal: this.signal, ...(guest && { seat }) });
  }

  /** Settles with the first such state. @param {(state: State) => boolean} isIt */
  reach(isIt) {
    return this.state && isIt(this.state)
      ? Promise.resolve()
      : new Promise((arrived) => this.expected.push({ isIt, arrived }));
  }

  /**
   * Settles once the change has come back as a state.
   * @template {keyof Requests} Name
   * @param {Name} name @param {Requests[Name]["body"]} body @param {number | null} [seat]
   */
  async change(name, body, seat) {
    const answer = await this.ask(name, body, seat);
    const { version } = /** @type {Changed} */ (answer);
    await Promise.race([this.reach((state) => state.version >= version), delay(STATE_MS, this.signal)]);
    return answer;
  }

  /** A move holds for one position alone, so the next one settles it, even if its answer is lost.
   * @param {"play" | "undo"} name @param {{actions?: string[]}} body @param {number} seat */
  async move(name, body, seat) {
    const { version } = this;
    const settled = this.reach(({ moved }) => moved > version);
    const sent = this.change(name, { ...body, version }, seat).catch(async (error) => {
      if (refusedWith(error, "unreachable")) await delay(1000, this.signal);
      throw error;
    });
    await Promise.race([settled, sent]);
  }
}
