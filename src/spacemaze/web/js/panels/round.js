// The round: the edition, the order of the picks left, and who starts the next.

/** @import { Stage } from "../stage/stage.js" */

import { emblem, sign } from "../art/signs.js";
import { h } from "../lib/dom.js";
import { t } from "../text/words.js";

/** @param {Stage} stage @param {string} edition its name @param {number | null} [last] a mission's last round */
export function round(stage, edition, last) {
  const { board } = stage;
  const n = board.round;
  const title = !last
    ? t("round", { n })
    : n < last
      ? t("round.of", { n, last })
      : h("span.caution", null, t("round.last"));
  const picks = stage.solo ? board.picks.filter((seat) => seat === stage.own) : board.picks;
  const next = stage.isYou(board.next_first)
    ? t("round.next.you", { n: board.round + 1 })
    : t("round.next", { name: stage.nameOf(board.next_first), n: board.round + 1 });
  const pick = (/** @type {number} */ seat, /** @type {number} */ index) =>
    h(
      "li",
      { key: picks.length - index, class: { now: index === 0 }, title: stage.nameOf(seat) },
      emblem(seat),
      h("span.unseen", null, stage.nameOf(seat)),
    );
  return h(
    "section.round.panel",
    { "aria-label": t("round.picks") },
    h("header", null, h("h2", { title: edition }, title, h("span.edition", null, ` · ${edition}`))),
    h(
      "div.order",
      null,
      h("ol.picks", null, picks.map(pick)),
      !stage.solo &&
        !stage.result &&
        h("span.aside", { role: "img", title: next, "aria-label": next }, sign("first"), emblem(board.next_first)),
    ),
  );
}
