// A table that has not started: who sits where, the invitation, and a guest's way in.

/** @import { State } from "protocol" */
/** @import { Chat } from "./chat.js" */
/** @import { Connection } from "./connection.js" */

import { emblem } from "../art/signs.js";
import { h } from "../lib/dom.js";
import { change, settings } from "../lib/settings.js";
import { about } from "../net/host.js";
import { openRules } from "../panels/rulebook.js";
import { botName, editionName, seatName } from "../text/names.js";
import { t } from "../text/words.js";
import { button } from "../ui/button.js";
import { field, input, select } from "../ui/fields.js";
import { attempt } from "../ui/messages.js";
import { heading, page } from "../ui/page.js";
import { invitation } from "./links.js";

export class Lobby {
  /** @param {Connection} link @param {Chat} chat */
  constructor(link, chat) {
    this.link = link;
    this.chat = chat;
    this.name = settings.name;
    this.sitting = false;
  }

  view() {
    const { link } = this;
    const state = /** @type {State} */ (link.state);
    const open = state.seats.findIndex((seat) => seat.open);
    const stranger = !link.mine.length && !state.host;
    const status = state.host ? (open < 0 ? "ready" : "invite") : !stranger ? "seated" : open < 0 ? "full" : "guest";
    const start = {
      id: "start",
      look: "main",
      label: t("new.start"),
      disabled: open >= 0,
      act: () => attempt(() => link.change("start", {}, "host")),
    };
    const terms = [editionName(link.edition?.name ?? ""), t("lobby.goal", { n: link.edition?.tokens.win })];
    return page(
      "lobby",
      heading(t("lobby")),
      h("p", { role: "status" }, link.offline ? t("offline") : t(`lobby.status.${status}`)),
      !link.mine.length && open >= 0 && this.sitForm(open),
      h(
        "ol.seats",
        null,
        state.seats.map((_, seat) => this.seatRow(state, seat)),
      ),
      h(
        "div.row",
        null,
        h("span.quiet", null, terms.join(" · ")),
        button({ id: "rules", label: t("rules"), act: () => link.edition && openRules(link.edition) }),
        state.host && button(start),
      ),
      !stranger && h("section.panel", null, h("h2", null, t("invite")), invitation(link.id)),
      !stranger && h("section.panel", null, h("h2", null, t("chat")), this.chat.view()),
    );
  }

  /** @param {number} seat the first open one */
  sitForm(seat) {
    const fallback = t("seat.default", { n: seat + 1 });
    const sit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      if (this.sitting) return;
      this.sitting = true;
      await attempt(async () => {
        const { key } = await this.link.change("sit", { name: this.name.trim() || fallback }, null);
        this.link.addKey(key);
        change({ name: this.name.trim() });
      });
      this.sitting = false;
    };
    const name = { name: "name", value: this.name, placeholder: fallback, autocomplete: "nickname" };
    return h(
      "form.sit.panel",
      { onsubmit: sit },
      field(
        t("lobby.name"),
        h("input", { ...name, oninput: (/** @type {Event} */ event) => (this.name = input(event).value) }),
      ),
      h("button.main", { type: "submit", "data-id": "sit" }, t("lobby.sit")),
    );
  }

  /** @param {State} state @param {number} number */
  seatRow({ seats, host }, number) {
    const { link } = this;
    const { bot, open } = seats[number];
    const mine = link.keys.has(number);
    const standing = bot
      ? botName(bot)
      : open
        ? ""
        : mine
          ? t("seat.here")
          : link.presence?.seats[number]
            ? t("seat.remote")
            : t("seat.offline");
    const toBot = (/** @type {string} */ level) =>
      level && attempt(() => link.change("give_to_bot", { seat: number, bot: level }, "host"));
    const free = () => attempt(() => link.change("free_seat", { seat: number }, host ? "host" : number));
    /** @type {[string, string][]} */
    const levels = about.bots.map((level) => [level, botName(level)]);
    return h(
      "li.panel",
      { class: { open }, "data-seat": number },
      emblem(number),
      h("span.who", null, h("b.name", { dir: "auto" }, seatName(seats, number)), h("small", null, standing)),
      host && open && select(`bot-${number}`, "", [["", t("lobby.to_bot")], ...levels], toBot, t("lobby.to_bot")),
      !open && (host || mine) && button({ id: "free", label: mine ? t("lobby.stand") : t("lobby.free"), act: free }),
    );
  }
}
