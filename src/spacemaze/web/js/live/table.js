// The screen of a real table: its lobby, and then its game.

/** @import { Edition, State } from "protocol" */
/** @import { Driver } from "../stage/stage.js" */
/** @import { SeatView } from "../study/sandbox.js" */
/** @import { Control } from "../ui/button.js" */

import { sign } from "../art/signs.js";
import { h, redraw } from "../lib/dom.js";
import { tableView } from "../panels/table.js";
import { Stage } from "../stage/stage.js";
import { Sandbox } from "../study/sandbox.js";
import { worded } from "../text/reasons.js";
import { t } from "../text/words.js";
import { button } from "../ui/button.js";
import { notice } from "../ui/page.js";
import { onTableKey } from "../ui/shortcuts.js";
import { callPlayer, clock } from "./alerts.js";
import { banner } from "./banners.js";
import { Chat } from "./chat.js";
import { Connection } from "./connection.js";
import { endPrompt, followRematch, openEnding } from "./ending.js";
import { Lobby } from "./lobby.js";
import { tableMenu } from "./table_menu.js";

export class LiveTable {
  /** @param {string} id */
  constructor(id) {
    /** @type {Stage | null} */
    this.stage = null;
    /** @type {Sandbox | null} */
    this.scratch = null;
    this.link = new Connection(
      id,
      (state, before) => this.onState(state, before),
      (lines) => this.chat.add(lines),
    );
    this.chat = new Chat(this.link);
    this.lobby = new Lobby(this.link, this.chat);
    this.ticker = setInterval(() => this.link.deadline !== null && redraw(), 1000);
    this.onKey = onTableKey;
  }

  leave() {
    this.link.socket.close();
    clearInterval(this.ticker);
    if (this.stage) this.stage.gone = true;
  }

  title() {
    const { stage } = this;
    const unread = this.chat.unread ? `(${this.chat.unread}) ` : "";
    if (!stage || stage.result) return unread + (stage ? t("refusal.game_over") : t("lobby"));
    return unread + (stage.actor === null ? t("round", { n: stage.board.round }) : `● ${t("turn.title")}`);
  }

  /** @param {State} state @param {State | null} before */
  async onState(state, before) {
    if (before && !before.rematch && state.rematch) return followRematch(this.link, state.rematch);
    if (!state.board) return;
    this.stage ??= new Stage(/** @type {Edition} */ (this.link.edition), state.board, this.driver());
    const { stage } = this;
    Object.assign(stage, { seats: state.seats, mine: this.link.mine, secret: state.options.hands === "secret" });
    await stage.show({ ...state, board: state.board });
    if (stage.gone) return;
    const turnCame = before?.status === "waiting" || state.entries.some(({ seat }) => !stage.mine.includes(seat));
    if (before && turnCame && stage.actor !== null && !stage.updates) callPlayer();
    if (state.result && !before?.result) {
      this.scratch = null;
      openEnding(stage, this.link, Boolean(before));
    }
    redraw();
  }

  /** @returns {Driver} */
  driver() {
    const { link } = this;
    return {
      offers: async (seat) => {
        const offers = await link.ask("offers", {}, seat);
        // Of several server processes, one may be a moment behind another.
        if (offers.version < link.version) throw new Error("These offers are old.");
        return offers.version === link.state?.version ? offers : null;
      },
      play: (seat, actions) => link.change("play", { version: link.version, actions }, seat),
      preview: (seat, action) => link.ask("preview", { action }, seat),
      undo: () => {
        const { undo = {}, takeback } = link.state ?? {};
        // At a shared screen, it is whoever acted last that may want to take something back.
        const seat = this.stage?.story.findLast((entry) => entry.seat in undo && entry.kind !== "roll")?.seat;
        return seat === undefined || takeback
          ? null
          : { scope: undo[seat], act: () => link.change("undo", { version: link.version }, seat) };
      },
    };
  }

  view() {
    const { link, stage, scratch } = this;
    if (link.gone || !link.state) return notice(link.gone ? t("refusal.no_table") : "");
    if (!stage) return this.lobby.view();
    if (scratch?.stage) return this.scratchView(stage, scratch, scratch.stage);
    const shared = link.state.seats.some(({ name }, seat) => name !== undefined && !link.keys.has(seat));
    return tableView(stage, {
      prompt: stage.result && !stage.playing ? endPrompt(stage, link) : null,
      banner: banner(stage, link),
      clock: !stage.updates && clock(link.deadline),
      tools: this.tools(stage, link.state),
      menu: () => tableMenu(stage, link),
      chat: shared ? this.chat : undefined,
      connected: link.offline ? undefined : link.presence?.seats,
    });
  }

  /** @param {Stage} stage @param {State} state @returns {Control[]} */
  tools(stage, state) {
    const { actor, own } = stage;
    // Both would show the hand.
    const openly = (/** @type {() => Promise<unknown>} */ act) => () =>
      stage.handIsHidden ? stage.refuse(t("hand.show_first")) : stage.send(act);
    const tools = [];
    if (actor !== null && !stage.playing && state.options.hints.includes(actor)) {
      tools.push({
        id: "hint",
        name: t("hint"),
        label: sign("hint"),
        on: Boolean(stage.advice),
        act: openly(() => this.hint(stage, actor)),
      });
    }
    if (own !== null && stage.board.picks.includes(own) && !stage.result) {
      tools.push({
        id: "scratch",
        name: t("scratch.open"),
        label: sign("scratch"),
        act: openly(() => this.openScratch(stage, own)),
      });
    }
    return tools;
  }

  /** @param {Stage} stage @param {number} seat */
  async hint(stage, seat) {
    if (stage.advice) {
      stage.advice = null;
      return;
    }
    const { version, plan, reason } = await this.link.ask("hint", {}, seat);
    const name = reason.params.seat === undefined ? "" : stage.nameOf(Number(reason.params.seat));
    if (version === this.link.state?.version)
      stage.advice = { plan, reason: () => worded(`reason.${reason.code}`, { ...reason.params, name }) };
  }

  /** @param {Stage} stage @param {number} seat */
  async openScratch(stage, seat) {
    const view = /** @type {SeatView} */ (await this.link.ask("own_view", {}, seat));
    const scratch = new Sandbox(stage.edition, view, stage.seats);
    await scratch.restart();
    this.scratch = scratch;
  }

  /** @param {Stage} real @param {Sandbox} scratch @param {Stage} stage */
  scratchView(real, scratch, stage) {
    const leave = { id: "scratch", look: "main", label: t("scratch.leave"), act: () => (this.scratch = null) };
    const again = { id: "again", label: t("again"), act: () => stage.send(() => scratch.restart()) };
    const words = [
      h("h2", null, t("scratch")),
      h("p", null, t("scratch.about"), real.actor !== null && [" ", h("b", null, t("scratch.your_turn"))]),
    ];
    return tableView(stage, {
      look: "scratch",
      prompt: scratch.spentPrompt(t("scratch.spent")),
      clock: clock(this.link.deadline),
      coach: h(
        "section.coach.panel",
        { "aria-label": t("scratch") },
        words,
        h("div.row", null, button(again), button(leave)),
      ),
    });
  }
}
