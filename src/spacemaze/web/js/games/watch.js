// Keeps the player's games, progress and name fresh while home is open.

/** @import { Protocol } from "protocol" */

import { redraw } from "../lib/dom.js";
import { unlessAborted } from "../lib/lifetime.js";
import { refusedWith } from "../lib/refusal.js";
import { follow } from "../net/host.js";
import { readMe } from "../net/player.js";
import { why } from "../text/reasons.js";
import { t } from "../text/words.js";
import { gameList } from "./list.js";
import { readProgress } from "./progress.js";

export class GamesWatch {
  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
    /** Why they could not be read. */
    this.failure = "";
    // The host's first message is news, as anything may have changed before it. Only the games cannot wait for that.
    this.reading = this.read(gameList.read());
    follow(null, this, signal);
  }

  /** @param {Promise<unknown>} reading */
  async read(reading = Promise.all([gameList.read(), readProgress(), readMe()])) {
    try {
      await unlessAborted(reading, this.signal);
      this.failure = "";
    } catch (error) {
      this.failure = refusedWith(error, "unreachable") ? t("home.away") : why(error);
    }
    redraw();
  }

  /** @param {Protocol["message"]} message */
  receive({ type }) {
    if (type === "news" || this.failure) this.read();
  }

  /** Where sockets are blocked, each failure is a moment to ask again. */
  lost() {
    this.read();
  }
}
