// The round: the order of the picks left, and who starts the next.

/** @import { Stage } from "../stage/stage.js" */

import { emblem, sign } from "../art/signs.js";
import { h } from "../lib/dom.js";
import { t } from "../text/words.js";

/** @param {Stage} stage */
export function round(stage) {
  const { board } = stage;
  const picks = stage.solo ? board.picks.filter((seat) => seat === stage.own) : board.picks;
  const next = stage.isYou(board.next_first)
    ? t("round.next.you", { n: board.round + 1 })
    : t("round.next", { name: stage.nameOf(board.next_first), n: board.round + 1 });
  const pick = (/** @type {number} */ seat, /** @type {number} */ index) =>
    h(
      "li",
      { key: picks.length - index, class: { now: index === 0, own: seat === stage.own }, title: stage.nameOf(seat) },
      emblem(seat),
      h("span.unseen", null, stage.nameOf(seat)),
    );
  return h(
    "section.round.panel",
    { "aria-label": t("round.picks") },
    h(
      "header",
      null,
      h("h2", null, t("round", { n: board.round }), h("span.wide-only", null, ` · ${t("round.picks")}`)),
      !stage.solo && !stage.result && h("span.aside", { title: next }, sign("first"), h("span", null, next)),
    ),
    h("ol.picks", null, picks.map(pick)),
  );
}
