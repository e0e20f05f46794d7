// The review of a finished game: each player's chance to win, and the turns that changed it most.

/** @import { Review, ReviewProgress, TurningPoint } from "protocol" */
/** @import { Stage } from "../stage/stage.js" */

import { emblem, SHAPES, use } from "../art/signs.js";
import { h, redraw } from "../lib/dom.js";
import { ask } from "../net/host.js";
import { why } from "../text/reasons.js";
import { line } from "../text/story.js";
import { percent, t } from "../text/words.js";
import { button } from "../ui/button.js";

const POLL_MS = 500;
const [WIDTH, HEIGHT] = [220, 80];
/** Lines differ by their dashes and their emblem, as colours mean aliens. */
const DASHES = ["", "6 3", "1.5 3", "8 3 1.5 3"];

export class ReviewPanel {
  /** @param {string} id @param {Stage} stage @param {number} last the last moment @param {(at: number) => Promise<void>} jump */
  constructor(id, stage, last, jump) {
    this.stage = stage;
    this.last = last;
    this.jump = jump;
    /** @type {ReviewProgress} */
    this.progress = { done: 0, total: 1, review: null };
    this.failure = "";
    this.stopped = false;
    this.poll(id);
  }

  stop() {
    this.stopped = true;
  }

  /** @param {string} id */
  async poll(id) {
    if (this.stopped) return;
    try {
      this.progress = await ask("review", {}, { table: id });
      this.failure = "";
    } catch (error) {
      this.failure = why(error);
    }
    if (!this.progress.review) setTimeout(() => this.poll(id), this.failure ? 10 * POLL_MS : POLL_MS);
    redraw();
    // On a phone the review lies below the board, and whoever has not begun the replay has come for it.
    if (this.progress.review && !this.stage.story.length)
      document.querySelector(".review")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} at */
  view(at) {
    const { done, total, review } = this.progress;
    const waiting = [
      h("p", null, this.failure || t("review.working")),
      h("progress", { max: total || 1, value: done, "aria-label": t("review.working") }),
    ];
    return h(
      "section.review.panel",
      { "aria-labelledby": "review-title" },
      h("h2", { id: "review-title" }, t("review")),
      review
        ? [
            this.graph(review, at),
            this.totals(review, at),
            h("h3", null, t("review.turns")),
            h(
              "ol.turnings",
              null,
              review.turns.map((turn) => this.turning(turn, at)),
            ),
            h("p.quiet", null, t("review.key")),
          ]
        : waiting,
    );
  }

  /** @param {number} at */
  showOnBoard(at) {
    scrollTo(0, 0);
    return this.jump(at);
  }

  /** @param {Review} review @param {number} at */
  graph({ chances, turns }, at) {
    const x = (/** @type {number} */ moment) => (WIDTH * moment) / Math.max(1, this.last);
    const y = (/** @type {number} */ chance) => HEIGHT * (1 - chance);
    const now = chancesAt(chances, at);
    const curve = (/** @type {number} */ seat) =>
      chances.map((point) => `${x(point.at)},${y(point.chances[seat])}`).join(" ");
    const onclick = (/** @type {MouseEvent} */ event) => {
      const { left, width } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
      return this.jump(Math.round(((event.clientX - left) / width) * this.last));
    };
    return h(
      "svg.graph",
      { viewBox: `-8 -8 ${WIDTH + 44} ${HEIGHT + 16}`, role: "img", "aria-label": t("review.graph") },
      h("path.rule", { d: `M0 ${HEIGHT / 2}h${WIDTH}${turns.map((turn) => `M${x(turn.at)} ${HEIGHT}v5`).join("")}` }),
      now.map((_, seat) =>
        h(`polyline.curve.seat-${seat}`, { points: curve(seat), "stroke-dasharray": DASHES[seat] || null }),
      ),
      [1, 0.5, 0].map((chance) => h("text", { x: WIDTH + 6, y: y(chance) + 3 }, percent(chance))),
      h("path.now", { d: `M${x(at)} 0v${HEIGHT}` }),
      now.map((chance, seat) =>
        use(`shape-${SHAPES[seat]}`, {
          class: `marker seat-${seat}`,
          transform: `translate(${x(at)} ${y(chance)}) scale(.3)`,
        }),
      ),
      h("rect", { width: WIDTH, height: HEIGHT, onclick }),
    );
  }

  /** @param {Review} review @param {number} at */
  totals({ chances, seats }, at) {
    const now = chancesAt(chances, at);
    const row = (/** @type {{luck: number, loss: number}} */ { luck, loss }, /** @type {number} */ seat) =>
      h(
        "tr",
        null,
        h("th", { scope: "row" }, h(`span.seat-${seat}`, null, emblem(seat)), h("bdi", null, this.stage.nameOf(seat))),
        [percent(now[seat]), percent(luck, "exceptZero"), percent(-loss, "exceptZero")].map((figure) =>
          h("td", null, figure),
        ),
      );
    const head = ["player", "chance", "luck", "choices"].map((column) =>
      h("th", { scope: "col", title: t(`review.column.${column}.about`) }, t(`review.column.${column}`)),
    );
    return h("table", null, h("thead", null, h("tr", null, head)), h("tbody", null, seats.map(row)));
  }

  /** @param {TurningPoint} turn @param {number} at */
  turning(turn, at) {
    const { stage } = this;
    const { entries, round } = turn;
    const name = stage.nameOf(turn.gainer);
    const mistake = turn.better !== null;
    const lucky = turn.seat === null || Math.abs(turn.luck) > Math.abs(turn.swing) / 2;
    const verdict = mistake
      ? t("review.mistake", { change: percent(turn.loss) })
      : t(`review.${lucky ? "luck" : "play"}`, { change: percent(turn.swing, "exceptZero") });
    const showBetter = async () => {
      await this.showOnBoard(turn.at);
      if (turn.better) stage.advice = { plan: turn.better, reason: () => t("review.better.for", { name }) };
    };
    const story = turn.seat === null ? t("review.roll", { name }) : line(stage, entries);
    return h(
      "li",
      { class: { current: at === (stage.advice ? turn.at : turn.end) } },
      button({
        id: "turning",
        look: "quiet",
        label: [h("b", null, `${t("round", { n: round })} · ${verdict}`), h("span", null, story)],
        act: () => this.showOnBoard(turn.end),
      }),
      mistake && button({ id: "better", label: t("review.better"), act: showBetter }),
    );
  }
}

/** @param {Review["chances"]} chances @param {number} at */
const chancesAt = (chances, at) => (chances.findLast((point) => point.at <= at) ?? chances[0]).chances;
