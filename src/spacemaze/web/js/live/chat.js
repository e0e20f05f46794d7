// A table's chat.

/** @import { ChatLine } from "protocol" */
/** @import { Connection } from "./connection.js" */

import { h } from "../lib/dom.js";
import { sound } from "../lib/sound.js";
import { t } from "../text/words.js";
import { dialogIsOpen, openDialog } from "../ui/dialogs.js";
import { feed } from "../ui/feed.js";
import { input } from "../ui/fields.js";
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
    for (const { name, text } of this.caughtUp ? fresh.filter(({ seat }) => !this.link.keys.has(seat)) : []) {
      if (!this.inSight) this.unread++;
      sound("chat");
      (dialogIsOpen() || this.inSight ? announce : toast)(`${name}: ${text}`);
    }
    this.caughtUp = true;
  }

  get inSight() {
    return dialogIsOpen("chat") || this.inPanel || this.link.state?.status === "waiting";
  }

  showInPanel() {
    this.inPanel = true;
    this.unread = 0;
  }

  open() {
    this.unread = 0;
    openDialog(
      "chat",
      () => t("chat"),
      () => this.view(),
    );
  }

  /** @param {Event} event */
  say(event) {
    event.preventDefault();
    const text = this.draft;
    if (!text.trim()) return;
    const { link } = this;
    const turn = link.state?.board?.turn ?? -1;
    this.draft = "";
    return attempt(() =>
      link.change("say", { text }, link.keys.has(turn) ? turn : link.mine[0]).catch((error) => {
        this.draft ||= text;
        throw error;
      }),
    );
  }

  view() {
    const lines = this.lines.map(({ n, name, text }) =>
      h("li", { key: n }, h("span", null, h("b", null, h("bdi", null, name), ": "), h("bdi", null, text))),
    );
    const field = {
      name: "chat",
      value: this.draft,
      autocomplete: "off",
      "aria-label": t("chat.say"),
      placeholder: t("chat.say"),
    };
    return [
      feed("chat-lines", t("chat"), `${lines.length}`, lines),
      this.link.mine.length
        ? h(
            "form.copy",
            { onsubmit: (/** @type {Event} */ event) => this.say(event) },
            h("input", { ...field, oninput: (/** @type {Event} */ event) => (this.draft = input(event).value) }),
            h("button", { type: "submit" }, t("chat.send")),
          )
        : h("p.quiet", null, t("chat.spectator")),
    ];
  }
}
