// Stepping and scrubbing through a game. The address always names the moment that is shown.

/** @import { Protocol, ReplayPiece, Slip, State } from "protocol" */
/** @import { AnalysisBoard, SlipPuzzle } from "../analysis/index.js" */
/** @import { Prompt } from "../stage/controls.js" */

import { loadAnalysis } from "../analysis/load.js";
import { sign } from "../art/signs.js";
import { rematchBanner, rematchControls, rematchOffer } from "../games/rematch.js";
import { andRedraw, h, redraw } from "../lib/dom.js";
import { delay } from "../lib/lifetime.js";
import { noteAddress } from "../lib/storage.js";
import { ask, follow } from "../net/host.js";
import { downloadGame, linkTo } from "../net/links.js";
import { tableView } from "../panels/table.js";
import { resultLine, traces } from "../stage/controls.js";
import { Stage } from "../stage/stage.js";
import { why } from "../text/reasons.js";
import { line, turnsOf } from "../text/story.js";
import { t } from "../text/words.js";
import { openDialog } from "../ui/dialogs.js";
import { copyField, input } from "../ui/fields.js";
import { menuItem } from "../ui/menu.js";
import { attempt } from "../ui/messages.js";
import { placeholder } from "../ui/page.js";
import { onTableKey } from "../ui/shortcuts.js";
import { Frames } from "./frames.js";
import { GameReview } from "./review.js";

export class ReplayScreen {
  /** @param {string} id @param {string | undefined} opening a moment, or `review`, or `watch` to play by itself and go on as the game does
   * @param {AbortSignal} signal */
  constructor(id, opening, signal) {
    this.signal = signal;
    const at = Number(opening) || 0;
    this.watching = opening === "watch";
    this.reviewing = opening === "review";
    this.id = id;
    this.at = 0;
    /** The player who is pressed. @type {number | null} */
    this.team = null;
    /** @type {{game: ReplayPiece, stage: Stage, frames: Frames} | null} */
    this.loaded = null;
    /** @type {GameReview | null} */
    this.review = null;
    /** The table as it is now. @type {State | null} */
    this.state = null;
    /** What is shown in place of the replay. @type {AnalysisBoard | SlipPuzzle | null} */
    this.study = null;
    this.failure = "";
    /** @type {object | null} */
    this.running = null;
    queueMicrotask(() => andRedraw(() => this.load(at).catch((error) => (this.failure = why(error)))));
  }

  title = () => t("replay");

  /** @param {number} at */
  async load(at) {
    const { id, signal } = this;
    const to = { table: id, signal };
    const frames = new Frames(to, await ask("replay", { at: Math.max(0, Math.trunc(at)) }, to));
    const { game } = frames;
    /** @type {Stage} */
    const stage = new Stage(
      game.edition,
      game.frames[0].board,
      {
        look: (seat) => {
          this.team = seat === this.team ? null : seat;
          if (stage.hands.of(seat)?.length || game.status === "over") stage.hands.showSeat(seat);
        },
      },
      signal,
    );
    stage.setSeats({ seats: game.seats, mine: game.mine.length === 1 ? game.mine : [], headStart: game.head_start });
    this.loaded = { game, stage, frames };
    // So the others at the table do not think that the player has gone, and a rematch is heard of.
    follow(id, this, signal);
    await this.jump(at);
    if (this.watching) await this.run();
    if (game.status === "over" && !this.watching) this.beginReview();
    if (this.reviewing) this.review?.open(() => this.at);
  }

  /** @param {Protocol["message"]} message */
  receive(message) {
    if (message.type === "state") andRedraw(() => (this.state = message));
  }

  lost() {}

  beginReview() {
    const banner = () => rematchOffer(this.state, this.signal);
    const isTimed = () => Boolean(this.state?.mission?.rounds);
    const [jump, retry] = [this.jump.bind(this), this.retry.bind(this)];
    if (this.loaded) this.review ??= new GameReview(this.id, this.loaded.stage, { jump, retry, banner, isTimed });
  }

  /** @param {number} wanted @param {boolean} [animated] */
  async goTo(wanted, animated = false) {
    if (!this.loaded) return;
    const { game, stage, frames } = this.loaded;
    const [from, at] = [this.at, Math.max(0, Math.min(Math.trunc(wanted), game.last))];
    this.at = at;
    stage.selection.advise(null);
    this.noteMoment();
    await attempt(() => frames.fetchAround(at, () => this.at === at));
    if (this.at !== at || !frames.frames[at]) return;
    const { board, hands } = frames.frames[at];
    const news = animated
      ? { keep: stage.story.length, entries: frames.between(from, at) }
      : { keep: 0, entries: frames.storyTo(at) };
    await stage.show({ ...news, board, hands, result: at === game.last ? game.result : null });
    if (game.status === "over") stage.hands.showSeat(this.team ?? stage.board.turn);
    redraw();
  }

  /** Browsers limit how often the address may change, and a scrub is many changes. */
  async noteMoment() {
    const { at } = this;
    await delay(150, this.signal);
    if (at === this.at) noteAddress(`#/replay/${this.id}/${at}`);
  }

  /** @param {number} at */
  jump(at) {
    this.running = null;
    return this.goTo(at);
  }

  forward() {
    const next = this.loaded?.frames.nextStop(this.at, 1) ?? this.at;
    return this.goTo(next, !this.loaded?.stage.playback.pending);
  }

  back() {
    return this.jump(this.loaded?.frames.nextStop(this.at, -1) ?? 0);
  }

  async run() {
    if (!this.loaded) return;
    const { game, frames, stage } = this.loaded;
    const growing = () => this.watching && game.status !== "over";
    // A new one each time, so that a run which was paused does not go on beside the next.
    const run = this.running ? null : {};
    this.running = run;
    if (!run) return stage.playback.hurry();
    if (this.at === game.last && !growing()) await this.goTo(0);
    while (this.running === run && (this.at < game.last || growing())) {
      const next =
        this.at < game.last
          ? this.forward()
          : frames.extend().then(
              () => this.goTo(this.at),
              () => {},
            );
      await Promise.all([next, delay(this.at < game.last ? 250 : 1000, this.signal)]);
    }
    if (this.running !== run) return;
    this.running = null;
    if (game.status === "over") this.beginReview();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (this.study) return this.study.onKey(event);
    if (event.key === "ArrowRight" && !event.altKey) return this.forward();
    return event.key === "ArrowLeft" && !event.altKey ? this.back() : onTableKey(event);
  }

  view() {
    if (!this.loaded) return placeholder(this.failure);
    if (this.study) return this.study.view({ banner: rematchBanner(this.state, this.signal) });
    const { game, stage } = this.loaded;
    const over = game.status === "over";
    return tableView(stage, {
      look: "replay",
      edited: game.edited,
      mission: this.state?.mission,
      team: this.team,
      prompt: this.prompt(game, stage),
      coach: this.review?.panel(this.at),
      banner: rematchBanner(this.state, this.signal),
      menu: () => [
        rematchControls(this.state, this.signal).map(
          ({ id, label, act, disabled }) => !disabled && menuItem(id, `${label}`, act),
        ),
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
    const over = game.status === "over";
    const toTable = () => (location.hash = `#/t/${this.id}`);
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
        { id: "back", look: "icon", name: t("replay.back"), label: sign("back"), act: () => void this.back() },
        {
          id: "run",
          look: "icon",
          name: this.running ? t("replay.pause") : t("replay.run"),
          label: sign(this.running ? "pause" : "play"),
          act: () => void this.run().then(redraw),
        },
        { id: "forward", look: "icon", name: t("replay.forward"), label: sign("next"), act: () => void this.forward() },
        ...(this.review ? [{ id: "review", label: t("review"), act: () => this.review?.open(() => this.at) }] : []),
        {
          id: "analysis",
          look: over ? "main" : "",
          label: t("analysis.this"),
          act: () => attempt(() => this.analyse()),
        },
        ...(over ? [] : [{ id: "to-table", look: "main", label: t("replay.to_table"), act: toTable }]),
      ],
      onCell() {},
      onDie() {},
      onCard() {},
    };
  }

  /** What the analysis board and a slip's puzzle both need. */
  #setting() {
    const { signal, loaded } = this;
    this.running = null;
    const names = loaded?.stage.seats.map((_, seat) => loaded.stage.nameOf(seat)) ?? [];
    return { signal, names, leave: () => (this.study = null) };
  }

  async analyse() {
    const { id, at, signal, state } = this;
    const setting = this.#setting();
    const [{ AnalysisBoard }, { link }] = await Promise.all([
      loadAnalysis(),
      ask("moment_link", { at }, { table: id, signal }),
    ]);
    const { status, mine = [] } = this.loaded?.game ?? {};
    const hints = mine.length === 1 && !state?.mission && state?.options.hints.includes(mine[0]);
    this.study = await AnalysisBoard.open({ ...setting, link, running: status !== "over", hints });
  }

  /** @param {Slip} slip @returns {Promise<void>} */
  async retry(slip) {
    const setting = { ...this.#setting(), table: this.id, slip, open: this.retry.bind(this) };
    const slips = this.review?.slipsOf(slip.seat) ?? [slip];
    this.study = await (await loadAnalysis()).SlipPuzzle.open({ ...setting, slips });
  }
}
