// Choosing where the UFOs park.

import { SHAPES, use } from "../art/signs.js";
import { beside, CELLS, centre, HUB } from "../board/geometry.js";
import { h } from "../lib/dom.js";
import { t } from "../text/words.js";
import { select } from "../ui/fields.js";

const EDGE = CELLS.filter((cell) => [0, 1, 2, 3].some((side) => !beside(cell, side))).sort();

/** A dock that another seat has is exchanged with it, so that the choice is never wrong.
 * @param {string} name @param {string[]} docks @param {number} seat @param {(docks: string[]) => unknown} set */
export function dockSelect(name, docks, seat, set) {
  const park = (/** @type {string} */ cell) =>
    set(docks.map((dock, other) => (other === seat ? cell : dock === cell ? docks[seat] : dock)));
  return select(
    name,
    docks[seat],
    EDGE.map((cell) => [cell, t("new.dock_at", { cell })]),
    park,
    t("new.dock", { n: seat + 1 }),
  );
}

/** @param {string[]} docks */
export function dockMap(docks) {
  const cell = (/** @type {string} */ name) => {
    const { x, y } = centre(name);
    const seat = docks.indexOf(name);
    const mark =
      seat >= 0
        ? use(`shape-${SHAPES[seat]}`, { fill: "currentColor", transform: "scale(2)" })
        : name === HUB
          ? use("artifact", { transform: "scale(2)" })
          : EDGE.includes(name) && h("text", { y: 16 }, name);
    return h(
      "g",
      { transform: `translate(${x} ${y})` },
      h("rect", { x: -54, y: -54, width: 108, height: 108, rx: 20 }),
      mark,
    );
  };
  return h("svg.dock-map", { viewBox: "-60 -60 600 600", "aria-hidden": true }, CELLS.map(cell));
}
