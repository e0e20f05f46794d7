// The review of a finished game: each player's chance to win, and the turns that changed it most.

/** @import { Review, ReviewProgress, SeatTotals, Slip, TurningPoint } from "protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Stage } from "../stage/stage.js" */

import { emblem } from "../art/signs.js";
import { h, redraw } from "../lib/dom.js";
import { delay } from "../lib/lifetime.js";
import { ask } from "../net/host.js";
import { why, worded } from "../text/reasons.js";
import { line } from "../text/story.js";
import { percent, t } from "../text/words.js";
import { button } from "../ui/button.js";
import { closeDialog, openDialog } from "../ui/dialogs.js";
import { attempt } from "../ui/messages.js";
import { chancesAt, graph } from "./graph.js";

const POLL_MS = 500;

export class GameReview {
  /** @param {string} id @param {Stage} stage
   * @param {{jump: (at: number) => Promise<void>, retry: (slip: Slip) => Promise<void>, banner: () => Child, isTimed: () => boolean}} replay
   * `banner` is the table's news, which the whole review would otherwise cover. `isTimed` is whether it had a last round */
  constructor(id, stage, { jump, retry, banner, isTimed }) {
    this.isTimed = isTimed;
    this.banner = banner;
    this.retry = retry;
    this.stage = stage;
    this.jump = jump;
    /** @type {ReviewProgress} */
    this.progress = { done: 0, total: 1, review: null };
    this.failure = "";
    this.poll(id);
  }

  /** @param {string} id */
  async poll(id) {
    const { signal } = this.stage;
    try {
      this.progress = await ask("review", {}, { table: id, signal });
      this.failure = "";
    } catch (error) {
      this.failure = why(error);
    }
    if (!this.progress.review) delay(this.failure ? 10 * POLL_MS : POLL_MS, signal).then(() => this.poll(id));
    redraw();
  }

  /** In full. @param {() => number} at the moment that the board shows */
  open(at) {
    const whole = (/** @type {Review} */ review) => [
      h(
        "div",
        null,
        this.graph(review, at()),
        this.totals(review, at()),
        this.puzzles(review),
        h("p.quiet", null, t("review.key"), !review.complete && ` ${t("review.partial")}`),
      ),
      h("div", null, h("h3", null, t("review.turns")), this.turnings(review, at())),
    ];
    openDialog(
      "whole-review",
      () => t("review"),
      () => [this.banner(), this.progress.review ? whole(this.progress.review) : this.waiting()],
    );
  }

  /** Beside the board, where there is room. @param {number} at */
  panel(at) {
    const { review } = this.progress;
    return h(
      "section.review.panel",
      { "aria-label": t("review"), tabindex: 0 },
      review ? [this.graph(review, at), this.turnings(review, at)] : this.waiting(),
    );
  }

  /** @param {number} seat */
  slipsOf(seat) {
    return this.progress.review?.slips.filter((slip) => slip.seat === seat) ?? [];
  }

  /** @param {Slip} slip @param {string} id @param {string} label */
  retryButton(slip, id, label) {
    return button({ id, label, act: () => attempt(() => this.retry(slip).then(() => closeDialog())) });
  }

  /** A way into the slips of each person. @param {Review} review */
  puzzles({ seats }) {
    return seats.map((_, seat) => {
      const slips = this.stage.seats[seat].name === undefined ? [] : this.slipsOf(seat);
      const params = { n: slips.length, name: this.stage.nameOf(seat) };
      const label = this.stage.isYou(seat) ? t("review.retry.yours", params) : t("review.retry.all", params);
      return slips.length > 0 && this.retryButton(slips[0], `slips-${seat}`, label);
    });
  }

  waiting() {
    const { done, total } = this.progress;
    return h(
      "div",
      null,
      h("p", null, this.failure || t("review.working")),
      h("progress", { max: total || 1, value: done, "aria-label": t("review.working") }),
    );
  }

  /** @param {Review} review @param {number} at */
  graph({ chances, turns }, at) {
    const ticks = turns.map((turn) => turn.at);
    return [graph(chances, at, ticks, this.jump), this.isTimed() && h("p.quiet", null, t("review.timed"))];
  }

  /** @param {Review} review @param {number} at */
  totals({ chances, seats }, at) {
    const now = chancesAt(chances, at);
    const row = (/** @type {SeatTotals} */ { slips, lucky, unlucky }, /** @type {number} */ seat) =>
      h(
        "tr",
        null,
        h("th", { scope: "row" }, h(`span.seat-${seat}`, null, emblem(seat)), this.stage.nameOf(seat)),
        [percent(now[seat]), slips, lucky, unlucky].map((figure) => h("td", null, figure)),
      );
    const head = ["player", "chance", "choices", "luck", "unlucky"].map((column) =>
      h("th", { scope: "col", title: t(`review.column.${column}.about`) }, t(`review.column.${column}`)),
    );
    return h("table.figures", null, h("thead", null, h("tr", null, head)), h("tbody", null, seats.map(row)));
  }

  /** @param {Review} review @param {number} at */
  turnings({ turns }, at) {
    return h(
      "ol.turnings",
      null,
      turns.map((turn) => this.turning(turn, at)),
    );
  }

  /** @param {TurningPoint} turn @param {number} at */
  turning(turn, at) {
    const { stage } = this;
    const { entries, round, better, defence } = turn;
    const name = stage.nameOf(turn.gainer);
    const gainer = { seat: turn.gainer };
    const figures = {
      chance: worded("review.chance", gainer, stage),
      before: percent(turn.before),
      after: percent(turn.after),
      had: percent(turn.had ?? 0),
      could: percent(turn.could_have ?? 0),
    };
    const cleared = defence && defence !== "not_studied";
    const verdict = t(`review.${better ? "mistake" : cleared ? "no_slip" : turn.by_luck ? "luck" : "play"}`, figures);
    const roll = worded(turn.after > turn.before ? "review.roll.for" : "review.roll.against", gainer, stage);
    const showOnBoard = (/** @type {number} */ moment) => (closeDialog(), this.jump(moment));
    const showBetter = async () => {
      await showOnBoard(turn.at);
      if (better) stage.selection.advise({ plan: better, reason: () => t("review.better.for", { name }) });
    };
    const slip = this.slipsOf(turn.gainer).find((each) => each.turn === turn.at);
    const label = [
      h("b", null, `${t("round", { n: round })} · ${verdict}`),
      h("span", null, turn.seat === null ? roll : line(stage, entries)),
      defence && h("span", null, t(`review.drop.${defence}`)),
    ];
    return h(
      "li",
      { class: { current: at === (stage.selection.advice ? turn.at : turn.end) } },
      button({ id: "turning", look: "quiet", label, act: () => showOnBoard(turn.end) }),
      slip && this.retryButton(slip, "retry", t("review.retry")),
      better && button({ id: "better", label: t("review.better"), act: showBetter }),
    );
  }
}
