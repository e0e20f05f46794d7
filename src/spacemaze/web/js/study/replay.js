// Stepping and scrubbing through a game. The address always names the moment that is shown.

/** @import { ReplayPiece } from "protocol" */
/** @import { Prompt } from "../stage/controls.js" */

import { sign } from "../art/signs.js";
import { andRedraw, h, redraw } from "../lib/dom.js";
import { settings } from "../lib/settings.js";
import { about, ask } from "../net/host.js";
import { enter, keysTo } from "../net/keyring.js";
import { downloadGame, linkTo } from "../net/links.js";
import { tableView } from "../panels/table.js";
import { resultLine, traces } from "../stage/controls.js";
import { Stage } from "../stage/stage.js";
import { botName } from "../text/names.js";
import { why } from "../text/reasons.js";
import { line, turnsOf } from "../text/story.js";
import { t } from "../text/words.js";
import { openDialog } from "../ui/dialogs.js";
import { copyField, field, input, select } from "../ui/fields.js";
import { menuItem } from "../ui/menu.js";
import { attempt } from "../ui/messages.js";
import { notice } from "../ui/page.js";
import { onTableKey } from "../ui/shortcuts.js";
import { Frames } from "./frames.js";
import { ReviewPanel } from "./review.js";

export class ReplayScreen {
  /** @param {string} id @param {number} at */
  constructor(id, at) {
    this.id = id;
    this.at = 0;
    /** @type {{game: ReplayPiece, stage: Stage, frames: Frames} | null} */
    this.loaded = null;
    /** @type {ReviewPanel | null} */
    this.review = null;
    this.failure = "";
    this.running = false;
    this.noting = 0;
    queueMicrotask(() => andRedraw(() => this.load(at).catch((error) => (this.failure = why(error)))));
  }

  title = () => t("replay");

  leave() {
    this.running = false;
    this.review?.stop();
    if (this.loaded) this.loaded.stage.gone = true;
  }

  /** @param {number} at */
  async load(at) {
    const { keys, seats } = keysTo(this.id);
    // At a shared screen it is not known who is looking, so a running game shows no hand.
    const table = { table: this.id, key: seats.length === 1 ? keys[0] : null };
    const frames = new Frames(table, await ask("replay", { at: Math.max(0, Math.trunc(at)) }, table));
    const { game } = frames;
    const stage = new Stage(game.edition, game.frames[0].board, {
      look: (seat) => (stage.shownSeat = seat in stage.hands ? seat : stage.shownSeat),
    });
    Object.assign(stage, { seats: game.seats, mine: seats.length === 1 ? seats : [] });
    this.loaded = { game, stage, frames };
    await this.jump(at);
    if (game.status === "over") this.review = new ReviewPanel(this.id, stage, game.last, (moment) => this.jump(moment));
  }

  /** @param {number} wanted @param {boolean} [animated] */
  async goTo(wanted, animated = false) {
    if (!this.loaded) return;
    const { game, stage, frames } = this.loaded;
    const [from, at] = [this.at, Math.max(0, Math.min(Math.trunc(wanted), game.last))];
    this.at = at;
    stage.advice = null;
    this.noteMoment();
    await attempt(() => frames.fetchAround(at, () => this.at === at));
    if (this.at !== at || !frames.frames[at]) return;
    const { board, hands } = frames.frames[at];
    const news = animated
      ? { keep: stage.story.length, entries: frames.between(from, at) }
      : { keep: 0, entries: frames.storyTo(at) };
    await stage.show({ ...news, board, hands, result: at === game.last ? game.result : null });
    if (game.status === "over") stage.shownSeat = stage.board.turn;
    redraw();
  }

  /** Browsers limit how often the address may change, and a scrub is many changes. */
  noteMoment() {
    clearTimeout(this.noting);
    this.noting = setTimeout(
      () => !this.loaded?.stage.gone && history.replaceState(null, "", `#/replay/${this.id}/${this.at}`),
      150,
    );
  }

  /** @param {number} at */
  jump(at) {
    this.running = false;
    return this.goTo(at);
  }

  forward() {
    const next = this.loaded?.frames.nextStop(this.at, 1) ?? this.at;
    return this.goTo(next, !this.loaded?.stage.updates);
  }

  back() {
    return this.jump(this.loaded?.frames.nextStop(this.at, -1) ?? 0);
  }

  async run() {
    const end = this.loaded?.game.last ?? 0;
    this.running = !this.running;
    if (this.running && this.at === end) await this.goTo(0);
    while (this.running && this.at < end)
      await Promise.all([this.forward(), new Promise((resolve) => setTimeout(resolve, 250))]);
    this.running = false;
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.key === "ArrowRight" && !event.altKey) return this.forward();
    return event.key === "ArrowLeft" && !event.altKey ? this.back() : onTableKey(event);
  }

  view() {
    if (!this.loaded) return notice(this.failure);
    const { game, stage } = this.loaded;
    const over = game.status === "over";
    return tableView(stage, {
      look: "replay",
      prompt: this.prompt(game, stage),
      coach: this.review?.view(this.at),
      menu: () => [
        menuItem("moment", t("replay.link"), () =>
          openDialog(
            "moment",
            () => t("replay.link"),
            () => copyField("moment", t("invite.link"), linkTo(`replay/${this.id}/${this.at}`)),
          ),
        ),
        over && menuItem("download", t("games.download"), () => downloadGame(this.id)),
        h("a.button", { href: `#/t/${this.id}` }, t("replay.to_table")),
      ],
    });
  }

  /** @param {ReplayPiece} game @param {Stage} stage @returns {Prompt} */
  prompt(game, stage) {
    const turn = turnsOf(stage.story.slice(-30)).at(-1);
    const slider = {
      type: "range",
      name: "moment",
      min: 0,
      max: game.last,
      value: this.at,
      "aria-label": t("replay.moment"),
    };
    const onward =
      game.status === "over"
        ? {
            id: "fork",
            look: "main",
            label: t("fork"),
            disabled: stage.board.phase === "over",
            act: () => this.openFork(stage),
          }
        : { id: "to-table", look: "main", label: t("replay.to_table"), act: () => (location.hash = `#/t/${this.id}`) };
    return {
      title: [
        h("b", null, t("replay.title")),
        " ",
        stage.result ? resultLine(stage) : t("round", { n: stage.board.round }),
      ],
      note: [
        h("input", { ...slider, oninput: (/** @type {Event} */ event) => this.jump(input(event).valueAsNumber) }),
        h("span.told", null, turn ? line(stage, turn) : t("replay.opening")),
      ],
      marks: turn ? traces(turn) : {},
      buttons: [
        { id: "back", look: "icon", name: t("replay.back"), label: sign("back"), act: () => this.back() },
        {
          id: "run",
          look: "icon",
          name: this.running ? t("replay.pause") : t("replay.run"),
          label: sign(this.running ? "pause" : "play"),
          act: () => this.run(),
        },
        { id: "forward", look: "icon", name: t("replay.forward"), label: sign("next"), act: () => this.forward() },
        onward,
      ],
      onCell() {},
      onDie() {},
      onCard() {},
    };
  }

  /** @param {Stage} stage */
  openFork(stage) {
    const body = {
      at: this.at,
      seat: stage.mine[0] ?? stage.board.turn,
      bot: about.bots.includes(settings.level) ? settings.level : "easy",
    };
    const begin = () => attempt(async () => enter(await ask("fork", body, { table: this.id })));
    const form = () => [
      h("p", null, t("fork.about")),
      field(
        t("fork.seat"),
        select(
          "seat",
          body.seat,
          stage.seats.map((_, seat) => [seat, stage.nameOf(seat)]),
          (seat) => (body.seat = Number(seat)),
        ),
      ),
      field(
        t("fork.bot"),
        select(
          "bot",
          body.bot,
          about.bots.map((bot) => [bot, botName(bot)]),
          (bot) => (body.bot = bot),
        ),
      ),
      h("div.row", null, h("button.main", { "data-id": "start", onclick: begin }, t("new.start"))),
    ];
    openDialog("fork", () => t("fork"), form);
  }
}
