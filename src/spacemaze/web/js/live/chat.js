// A table's chat.

/** @import { ChatLine } from "protocol" */
/** @import { Connection } from "./connection.js" */

import { focus, h, redraw } from "../lib/dom.js";
import { sound } from "../lib/sound.js";
import { seatName } from "../text/names.js";
import { isolated, t } from "../text/words.js";
import { dialogIsOpen, openDialog } from "../ui/dialogs.js";
import { feed } from "../ui/feed.js";
import { textInput } from "../ui/fields.js";
import { announce, attempt, toast } from "../ui/messages.js";

export class Chat {
  /** @param {Connection} link */
  constructor(link) {
    this.link = link;
    /** @type {ChatLine[]} */
    this.lines = [];
    this.caughtUp = false;
    this.unread = 0;
    this.draft = "";
    /** Whether it has the place of the log, on a wide screen. */
    this.inPanel = false;
  }

  /** After a reconnection the server repeats the lines that it has kept. @param {ChatLine[]} lines */
  add(lines) {
    const fresh = lines.filter(({ n }) => !this.lines.some((line) => line.n === n));
    this.lines.push(...fresh);
    for (const line of this.caughtUp ? fresh.filter(({ seat }) => !this.link.keys.has(seat)) : []) {
      if (!this.inSight) this.unread++;
      sound("chat");
      (this.inSight ? announce : toast)(`${this.nameOf(line)}: ${isolated(line.text)}`);
    }
    this.caughtUp = true;
  }

  get inSight() {
    return dialogIsOpen("chat") || this.inPanel || this.link.state?.status === "waiting";
  }

  showInPanel() {
    this.inPanel = true;
    this.unread = 0;
    queueMicrotask(() => focus('[name="chat"]'));
  }

  open() {
    this.unread = 0;
    openDialog(
      "chat",
      () => t("chat"),
      () => this.view(),
    );
  }

  /** As the seat is called now, which tells namesakes apart, unless someone else has since sat there. @param {ChatLine} line */
  nameOf({ seat, name }) {
    const seats = this.link.state?.seats ?? [];
    return seats[seat]?.name === name ? seatName(seats, seat) : isolated(name);
  }

  say() {
    const text = this.draft;
    if (!text.trim()) return;
    const { link } = this;
    const turn = link.state?.board?.turn ?? -1;
    this.draft = "";
    // Not waited for, so that the next line can follow at once.
    attempt(() =>
      link.change("say", { text }, link.keys.has(turn) ? turn : link.mine[0]).catch((error) => {
        this.draft ||= text;
        throw error;
      }),
    ).then(redraw);
  }

  view() {
    const lines = this.lines.map((line) =>
      h("li", { key: line.n }, h("span", null, h("b", null, this.nameOf(line), ": "), isolated(line.text))),
    );
    const field = {
      autofocus: dialogIsOpen("chat"),

      "aria-label": t("chat.say"),
      placeholder: t("chat.say"),
    };
    return [
      feed("chat-lines", t("chat"), `${lines.length}`, lines),
      this.link.mine.length
        ? h(
            "form.copy",
            { onsubmit: () => this.say() },
            textInput("chat", this.draft, (typed) => (this.draft = typed), field),
            h("button", { type: "submit" }, t("chat.send")),
          )
        : h("p.quiet", null, t("chat.spectator")),
    ];
  }
}
