// The three mixes, and a shut pair.

import { use } from "../art/signs.js";
import { passageArt } from "../board/maze.js";
import { h } from "../lib/dom.js";
import { t } from "../text/words.js";

const MIXES = [
  ["g", "y", "b"],
  ["o", "r", "y"],
  ["p", "r", "b"],
  ["", "b", "b"],
];

export function mixes() {
  const mix = (/** @type {string[]} */ [colour, left, right]) =>
    h(
      "li",
      { class: colour },
      h(
        "svg",
        { viewBox: "-26 -29 52 58", "aria-hidden": true },
        passageArt(colour, false),
        use(`door-${left}`, { transform: "translate(-60 0) rotate(90)" }),
        use(`door-${right}`, { transform: "translate(60 0) rotate(270)" }),
      ),
      h(
        "span.stack",
        null,
        h("b", null, t(`mix.${colour || "shut"}`)),
        h("small", null, t(`mix.${colour || "shut"}.of`)),
      ),
    );
  return h("ul.mixes", null, MIXES.map(mix));
}

export const legend = () =>
  h(
    "section.legend.panel",
    { "aria-labelledby": "legend-title" },
    h("header", null, h("h2", { id: "legend-title" }, t("mix"))),
    mixes(),
  );
