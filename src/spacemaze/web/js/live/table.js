// The screen of a real table: its lobby, and then its game.

/** @import { Board, Edition, State } from "protocol" */
/** @import { AnalysisBoard } from "../analysis/board.js" */
/** @import { Driver } from "../stage/stage.js" */
/** @import { Control } from "../ui/button.js" */

import { loadAnalysis } from "../analysis/load.js";
import { sign } from "../art/signs.js";
import { gameList } from "../games/list.js";
import { andRedraw, h, redraw } from "../lib/dom.js";
import { every } from "../lib/lifetime.js";
import { ask } from "../net/host.js";
import { tidyTray } from "../net/notices.js";
import { tableView } from "../panels/table.js";
import { talkView } from "../panels/talk.js";
import { Stage } from "../stage/stage.js";
import { t } from "../text/words.js";
import { placeholder } from "../ui/page.js";
import { onTableKey } from "../ui/shortcuts.js";
import { callPlayer, clock } from "./alerts.js";
import { absence, banner } from "./banners.js";
import { Chat } from "./chat.js";
import { Connection } from "./connection.js";
import { endPrompt, openEnding } from "./ending.js";
import { adviceOf } from "./hints.js";
import { Lobby } from "./lobby.js";
import { missionPanel, missionTool, withAid } from "./mission.js";
import { missionEndPrompt, openMissionEnding } from "./mission_ending.js";
import { tableMenu } from "./table_menu.js";

export class LiveTable {
  /** @param {string} id @param {AbortSignal} signal */
  constructor(id, signal) {
    this.signal = signal;
    /** @type {Stage | null} */
    this.stage = null;
    /** With the seat whose view it began from, and the version. @type {{board: AnalysisBoard, seat: number, version: number} | null} */
    this.analysis = null;
    this.link = new Connection(
      id,
      (state, before) => this.onState(state, before),
      (lines) => this.chat.add(lines),
      signal,
    );
    this.chat = new Chat(this.link);
    this.lobby = new Lobby(this.link, this.chat);
    every(1000, signal, () => this.link.secondsLeft !== null && redraw());
    // Whoever picks the phone up next may be someone else.
    document.addEventListener("visibilitychange", () => andRedraw(() => this.hideHands()), { signal });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    return this.analysis ? this.analysis.board.onKey(event) : onTableKey(event);
  }

  hideHands() {
    this.stage?.hands.reveal(null);
    if (this.analysis && !this.stage?.hands.mayShow(this.analysis.seat)) this.analysis = null;
  }

  title() {
    const { stage } = this;
    const unread = this.chat.unread ? `(${this.chat.unread}) ` : "";
    if (!stage || stage.result) return unread + (stage ? t("refusal.game_over") : t("lobby"));
    if (this.link.state?.takeback?.waiting.some((seat) => stage.mine.includes(seat)))
      return `${unread}● ${t("games.waits.takeback")}`;
    return unread + (stage.actor === null ? t("round", { n: stage.playback.board.round }) : `● ${t("turn.title")}`);
  }

  /** @param {State} state @param {State | null} before */
  async onState(state, before) {
    if (!state.board) return;
    // Bots alone play faster than anyone can watch.
    if (state.seats.every(({ name }) => name === undefined)) return location.replace(`#/replay/${state.id}/watch`);
    const stage = await this.show(state, state.board);
    if (before) this.announceTurn(stage, state, before);
    this.findOtherGames(stage, before);
    if (state.result && !before?.result) this.end(stage, state, Boolean(before));
    redraw();
  }

  /** @param {Stage} stage @param {State} state @param {boolean} fresh */
  end(stage, { mission }, fresh) {
    if (mission) openMissionEnding(stage, this.link, mission, fresh);
    else openEnding(stage, this.link, fresh);
  }

  /** @param {State} state @param {Board} board */
  async show(state, board) {
    this.stage ??= new Stage(/** @type {Edition} */ (this.link.edition), board, this.driver(), this.signal);
    const { stage } = this;
    const { seats, mine, options, head_start, mission } = state;
    stage.setSeats({ seats, mine, secret: options.hands === "secret", headStart: mission ? [] : head_start });
    await stage.show({ ...state, board });
    if (this.analysis && (state.result || !stage.hands.mayShow(this.analysis.seat))) this.analysis = null;
    return stage;
  }

  /** @param {Stage} stage @param {State} state @param {State} before */
  announceTurn(stage, state, before) {
    const turnCame = before.status === "waiting" || state.entries.some(({ seat }) => !stage.mine.includes(seat));
    if (turnCame && stage.actor !== null && !stage.playback.pending) callPlayer(state.id);
    tidyTray();
  }

  /** As the player begins to wait for someone, another game may be waiting for them. @param {Stage} stage @param {State | null} before */
  findOtherGames(stage, before) {
    const wasActing = !before || stage.mine.includes(before.board?.turn ?? -1);
    if (wasActing && stage.actor === null && stage.mine.length && this.link.hasOthers) gameList.read().catch(() => {});
  }

  /** @returns {Control[]} */
  nextGame() {
    const others = this.link.hasOthers ? gameList.yourTurn.filter(({ id }) => id !== this.link.id) : [];
    return others.slice(0, 1).map(({ id }) => ({
      id: "next-game",
      look: "main",
      label: t("games.next", { n: others.length }),
      act: () => (location.hash = `#/t/${id}`),
    }));
  }

  /** @returns {Driver} */
  driver() {
    const { link } = this;
    const cardless = Boolean(link.state?.mission) && !Object.keys(link.edition?.cards ?? {}).length;
    return {
      cardless,
      displays: !cardless,
      offers: async (seat) => {
        const offers = await link.ask("offers", {}, seat);
        // Of several server processes, one may be a moment behind another.
        if (offers.version < (link.state?.moved ?? 0)) throw new Error("These offers are old.");
        return link.holds(offers.version) ? offers : null;
      },
      play: (seat, actions) => link.move("play", { actions }, seat),
      replay: (at) => link.ask("replay", { at }),
      preview: (seat, action) => link.ask("preview", { action }, seat),
      undo: () => {
        const { undo = {}, takeback } = link.state ?? {};
        // At a shared screen, it is whoever acted last that may want to take something back.
        const seat = this.stage?.story.findLast((entry) => entry.seat in undo && entry.kind !== "roll")?.seat;
        if (takeback) return null;
        if (seat === undefined) return cardless ? null : this.barredUndo();
        const act = () => link.move("undo", {}, seat);
        const asked = () => withAid(link.state?.mission, t("undo.turn"), () => this.stage?.send(act));
        return { scope: undo[seat], act, press: undo[seat] === "turn" ? asked : undefined };
      },
    };
  }

  /** The button stays after a roll or a draw, to say why it cannot be used. */
  barredUndo() {
    const { stage } = this;
    const last = stage?.story.findLast(
      ({ kind, seat }) => kind === "roll" || kind === "draw" || (kind !== "remark" && stage.mine.includes(seat)),
    );
    if (
      !stage?.story.some(({ kind, seat }) => kind !== "roll" && stage.mine.includes(seat)) ||
      (last?.kind !== "roll" && last?.kind !== "draw")
    )
      return null;
    const reason = last.kind === "roll" ? t("undo.barred.roll") : t("undo.barred.draw");
    return {
      scope: stage.playback.board.phase === "steps" ? "step" : "turn",
      barred: true,
      act: async () => stage.refuse(reason),
    };
  }

  view() {
    const { link, stage, analysis } = this;
    if (link.gone || !link.state) return placeholder(link.gone ? t("refusal.no_table") : "", link.trouble);
    if (!stage) return this.lobby.view();
    if (analysis && stage.hands.mayShow(analysis.seat)) return this.analysisView(stage, analysis);

    const absent = absence(stage, link);
    const { mission } = link.state;
    const ended = () => (mission ? missionEndPrompt(stage, link, mission) : endPrompt(stage, link));
    return tableView(stage, {
      prompt: stage.result && !stage.playing ? ended() : null,
      edited: link.state.edited,
      mission,
      coach: mission && missionPanel(mission),
      talk: talkView(stage, link.id),
      banner: banner(stage, link),
      clock: !stage.playback.pending && clock(link.turnLeft),
      tools: this.tools(stage, link.state),
      menu: () => tableMenu(stage, link),
      solo: link.isSolo,
      whileWaiting: { title: absent?.title, buttons: [...(absent ? [absent.replace] : []), ...this.nextGame()] },
      chat: link.hasOthers || this.chat.lines.length ? this.chat : undefined,
      connected: link.trouble ? undefined : link.presence?.seats,
    });
  }

  /** @param {Stage} stage @param {State} state @returns {Control[]} */
  tools(stage, state) {
    const { actor, own } = stage;
    // Both would show the hand.
    const openly = (/** @type {number} */ seat, /** @type {() => Promise<unknown>} */ act) => () =>
      stage.hands.mayShow(seat) ? stage.send(act) : stage.refuse(t("hand.show_first", { name: stage.nameOf(seat) }));
    const tools = [];
    if (actor !== null && !stage.playing && state.options.hints.includes(actor)) {
      tools.push({
        id: "hint",
        name: t("hint"),
        label: sign("hint"),
        on: Boolean(stage.selection.advice),
        act: () =>
          withAid(
            state.mission,
            t("hint"),
            openly(actor, () => this.hint(stage, actor)),
          ),
      });
    }
    const { mission } = state;
    // The analysis board would give the best turn with no hint being counted.
    if (mission) tools.push(missionTool(() => this.link.state?.mission ?? mission, state.id));
    else if (own !== null && !stage.result) {
      tools.push({
        id: "analysis",
        name: t("analysis"),
        label: sign("analysis"),
        act: openly(own, () => this.analyse(stage, own)),
      });
    }
    return tools;
  }

  /** @param {Stage} stage @param {number} seat */
  async hint(stage, seat) {
    if (stage.selection.advice) return stage.selection.advise(null);
    const hint = await this.link.ask("hint", {}, seat);
    if (this.link.holds(hint.version) && stage.hands.mayShow(seat)) stage.selection.advise(adviceOf(hint, stage));
  }

  /** @param {Stage} stage @param {number} seat */
  async analyse(stage, seat) {
    const { link, signal } = this;
    const { version } = link;
    const [{ AnalysisBoard }, position] = await Promise.all([loadAnalysis(), link.ask("own_view", {}, seat)]);
    const board = await AnalysisBoard.open({
      ...(await ask("position_link", { position }, { signal })),
      signal,
      names: stage.seats.map((_, other) => stage.nameOf(other)),
      running: true,
      hints: link.state?.options.hints.includes(seat),
      leave: () => (this.analysis = null),
    });
    if (stage.hands.mayShow(seat)) this.analysis = { board, seat, version };
  }

  /** @param {Stage} real @param {NonNullable<LiveTable["analysis"]>} analysis */
  analysisView(real, { board, seat, version }) {
    const stale = !this.link.holds(version);
    const news = [stale && t("analysis.stale"), real.actor !== null && t("analysis.your_turn")].filter(Boolean);
    const catchUp = () => board.variation.stage.send(() => this.analyse(real, seat));
    return board.view({
      news: stale && h("b", null, news.join(" ")),
      clock: clock(this.link.turnLeft),
      banner: banner(real, this.link),
      tools: stale ? [{ id: "catch-up", name: t("analysis.catch_up"), label: sign("skip"), act: catchUp }] : [],
    });
  }
}
