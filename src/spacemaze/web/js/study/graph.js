// Each player's chance to win, over a game.

/** @import { Chances } from "protocol" */

import { SHAPES, use } from "../art/signs.js";
import { h } from "../lib/dom.js";
import { percent, t } from "../text/words.js";

const [WIDTH, HEIGHT] = [220, 80];
/** Lines differ by their dashes and their emblem, as colours mean aliens. */
const DASHES = ["", "6 3", "1.5 3", "8 3 1.5 3"];

/** @param {Chances[]} chances @param {number} at */
export const chancesAt = (chances, at) => (chances.findLast((point) => point.at <= at) ?? chances[0]).chances;

/** @param {Chances[]} chances @param {number} at @param {number[]} [ticks] moments to mark @param {(at: number) => unknown} [choose] */
export function graph(chances, at, ticks = [], choose) {
  const last = Math.max(1, chances[chances.length - 1].at);
  const x = (/** @type {number} */ moment) => (WIDTH * Math.min(moment, last)) / last;
  const y = (/** @type {number} */ chance) => HEIGHT * (1 - chance);
  const now = chancesAt(chances, at);
  const curve = (/** @type {number} */ seat) =>
    chances.map((point) => `${x(point.at)},${y(point.chances[seat])}`).join(" ");
  const onclick = (/** @type {MouseEvent} */ event) => {
    const { left, width } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    return choose?.(Math.round(((event.clientX - left) / width) * last));
  };
  return h(
    "svg.graph",
    { viewBox: `-8 -8 ${WIDTH + 58} ${HEIGHT + 16}`, role: "img", "aria-label": t("review.graph") },
    h("path.rule", { d: `M0 ${HEIGHT / 2}h${WIDTH}${ticks.map((tick) => `M${x(tick)} ${HEIGHT}v5`).join("")}` }),
    now.map((_, seat) =>
      h(`polyline.curve.seat-${seat}`, { points: curve(seat), "stroke-dasharray": DASHES[seat] || null }),
    ),
    [1, 0.5, 0].map((chance) => h("text", { x: WIDTH + 8, y: y(chance) + 4 }, percent(chance))),
    h("path.now", { d: `M${x(at)} 0v${HEIGHT}` }),
    now.map((chance, seat) =>
      use(`shape-${SHAPES[seat]}`, {
        class: `marker seat-${seat}`,
        transform: `translate(${x(at)} ${y(chance)}) scale(.3)`,
      }),
    ),
    choose && h("rect", { width: WIDTH, height: HEIGHT, onclick }),
  );
}
