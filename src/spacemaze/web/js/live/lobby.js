// A table that has not started: who sits where, the invitation, and a guest's way in.

/** @import { Edition, State } from "protocol" */
/** @import { AppScreen } from "../ui/page.js" */
/** @import { Chat } from "./chat.js" */
/** @import { Connection } from "./connection.js" */

import { emblem } from "../art/signs.js";
import { progress } from "../games/progress.js";
import { andRedraw, h } from "../lib/dom.js";
import { about } from "../net/host.js";
import { me, nameIfNameless } from "../net/player.js";
import { differenceList, openRules } from "../panels/rulebook.js";
import { editionName } from "../text/editions.js";
import { botChoices, botLevel, seatName } from "../text/names.js";
import { duration, isolated, t, visible } from "../text/words.js";
import { button } from "../ui/button.js";
import { field, select, textInput } from "../ui/fields.js";
import { lazyScreen } from "../ui/lazy.js";
import { attempt } from "../ui/messages.js";
import { heading, page } from "../ui/page.js";
import { invitation, isSlow, openBigScreen, slowGameAdvice } from "./links.js";

export class Lobby {
  /** @param {Connection} link @param {Chat} chat */
  constructor(link, chat) {
    this.link = link;
    this.chat = chat;
    this.name = "";
    /** The host's name. @type {string | null | undefined} */
    this.inviter = undefined;
    /** @type {AppScreen | null} */
    this.lesson = null;
  }

  async findInviter() {
    if (this.inviter !== undefined) return;
    this.inviter = null;
    const { name } = await this.link.ask("inviter", {}).catch(() => ({ name: null }));
    andRedraw(() => (this.inviter = visible(name ?? "")));
  }

  lessonOffer() {
    const { signal } = this.link;
    const leave = () => (this.lesson = null);
    const act = () =>
      (this.lesson = lazyScreen(import("./first_lesson.js"), ({ firstLesson }) => firstLesson(leave, signal), signal));
    return h(
      "section.lesson-offer.row.panel",
      null,
      h("span.quiet", null, t("lobby.lesson.about")),
      button({ id: "first-lesson", label: t("lobby.lesson"), act }),
    );
  }

  view() {
    if (this.lesson) return this.lesson.view();
    const { link } = this;
    const state = /** @type {State} */ (link.state);
    const edition = /** @type {Edition} */ (link.edition);
    const { seats, host, options } = state;
    const open = seats.findIndex((seat) => seat.open);
    const stranger = !link.mine.length && !host;
    const status = host
      ? open < 0
        ? "ready"
        : "invite"
      : stranger
        ? open < 0
          ? "full"
          : "guest"
        : options.start === "when_full"
          ? "when_full"
          : "seated";
    const start = {
      id: "start",
      look: "main",
      label: t("new.start"),
      disabled: open >= 0,
      act: () => attempt(() => link.change("start", {})),
    };
    const terms = [
      editionName(edition.name, state.edited),
      t("lobby.goal", { n: edition.tokens.win }),
      options.turn_seconds ? t("lobby.limit", { time: duration(options.turn_seconds) }) : t("lobby.no_limit"),
      state.rated && t("lobby.rated"),
    ];
    return page(
      "lobby",
      heading(
        this.inviter && open >= 0 && stranger ? t("lobby.invites", { name: isolated(this.inviter) }) : t("lobby"),
      ),
      h(
        "p",
        { role: "status", after: () => stranger && this.findInviter() },
        link.trouble || t(`lobby.status.${status}`),
      ),
      options.listed && h("p.caution", null, t("lobby.listed")),
      state.rated && h("p.quiet", null, t("lobby.rated.about", { n: about.most_missed })),
      !link.mine.length && open >= 0 && this.sitForm(open),
      !host && !progress.lessons.length && this.lessonOffer(),
      !stranger && h("section.panel", null, h("h2", null, t("invite")), invitation(link.id)),
      h(
        "ol.seats",
        null,
        seats.map((_, seat) => this.seatRow(state, seat)),
      ),
      h(
        "div.row",
        null,
        h("span.quiet", null, terms.filter(Boolean).join(" · ")),
        button({
          id: "rules",
          label: t("rules"),
          act: () => openRules(edition, seats.length, editionName(edition.name, state.edited)),
        }),
        !stranger && button({ id: "big-screen", label: t("big"), act: () => openBigScreen(link.id) }),
        host && options.start !== "when_full" && button(start),
      ),
      differenceList(edition, seats.length, "h2"),
      !stranger &&
        isSlow(state) &&
        h("section.slow.panel", null, h("h2", null, t("new.slow")), slowGameAdvice(link.id)),
      !stranger && h("section.panel", null, h("h2", null, t("chat")), this.chat.view()),
    );
  }

  /** @param {number} seat the first open one */
  sitForm(seat) {
    const { link } = this;
    const fallback = t("seat.default", { n: seat + 1 });
    const sit = async () => {
      await nameIfNameless(visible(this.name));
      await link.change("sit", { nameless: fallback });
    };
    const more = { placeholder: fallback, autocomplete: "nickname" };
    return h(
      "form.sit.panel",
      { onsubmit: () => attempt(sit) },
      me.name
        ? h("p.field", null, t("player.you_are", { name: isolated(me.name) }))
        : field(
            t("lobby.name"),
            textInput("name", this.name, (typed) => (this.name = typed), more),
          ),
      h("button.main", { type: "submit", "data-id": "sit" }, t("lobby.sit")),
    );
  }

  /** @param {State} state @param {number} number */
  seatRow({ seats, host, head_start }, number) {
    const { link } = this;
    const { bot, open } = seats[number];
    const mine = link.mine.includes(number);
    const standing = bot
      ? botLevel(bot)
      : open
        ? ""
        : mine
          ? t("seat.here")
          : link.presence?.seats[number]
            ? t("seat.remote")
            : t("seat.offline");
    const toBot = (/** @type {string} */ level) =>
      level && attempt(() => link.change("give_to_bot", { seat: number, bot: level }));
    const free = () => attempt(() => link.freeSeat(number));
    const lead = head_start[number] > 0 && t("seat.head_start.long", { n: head_start[number] });
    return h(
      "li.panel",
      { class: { open }, "data-seat": number },
      emblem(number),
      h(
        "span.who",
        null,
        h("b.name", null, seatName(seats, number)),
        h("small", null, [standing, lead].filter(Boolean).join(" · ")),
      ),
      host && open && select(`bot-${number}`, "", [["", t("lobby.to_bot")], ...botChoices()], toBot, t("lobby.to_bot")),
      !open && (host || mine) && button({ id: "free", label: mine ? t("lobby.stand") : t("lobby.free"), act: free }),
    );
  }
}
