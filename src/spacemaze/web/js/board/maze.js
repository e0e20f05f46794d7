// The maze itself: tiles, doors, passages, and the lines on the floor that join them.

/** @import { Board } from "protocol" */
/** @import { Marks } from "./marks.js" */

import { use } from "../art/signs.js";
import { h } from "../lib/dom.js";
import { COLOURS } from "../text/dice.js";
import { aliensOn, at, CELLS, centre, doorsOf, GAPS, gapCentre, HUB, passageAt, SIDES } from "./geometry.js";

/** @param {Board} board @param {Marks} marks */
export function maze(board, marks) {
  // While a card's result is shown, the tiles that it does not touch step back.
  const touched = marks.changes?.length
    ? [...marks.changes.map(({ gap }) => gap), ...(marks.picked ?? [])].join("")
    : null;
  const far = (/** @type {string} */ cell) => touched !== null && !touched.includes(cell);
  return [
    h(
      "g.passages",
      null,
      GAPS.map((gap) => passage(gap, board.passages[gap] ?? "", far(gap.slice(0, 2)) && far(gap.slice(2)))),
    ),
    h(
      "g.tiles",
      null,
      CELLS.map((cell) => tile(board, cell, marks, far(cell))),
    ),
  ];
}

/** @param {string} gap @param {string} colours @param {boolean} far */
function passage(gap, colours, far) {
  const point = gapCentre(gap);
  // Keyed by its colours too, so that a changed passage is a new element, and fades in.
  return h(
    "g.passage",
    { key: gap + colours, class: { far }, transform: at(point) },
    passageArt(colours, point.upright),
  );
}

/** @param {string} colours @param {boolean} upright */
export function passageArt(colours, upright) {
  const transform = upright ? null : "rotate(90)";
  if (colours.length < 2) return colours ? use("passage", { class: colours, transform }) : use("closed");
  if (colours.length > 2)
    return h(
      "g",
      { transform },
      [...colours].map((colour, place) =>
        use("passage", { class: colour, transform: `translate(${19 * place - 19} 0) scale(.72 1)` }),
      ),
    );
  return h(
    "g",
    { transform },
    use("lane", { class: colours[0], x: 0.5 }),
    use("lane", { class: colours[1], x: 0.5, transform: "rotate(180)" }),
  );
}

/** @param {string} doors */
export const doorsArt = (doors) =>
  [...doors].map((door, side) => use(`door-${door}`, { transform: `rotate(${90 * side})` }));

/** @param {Board} board @param {string} cell @param {Marks} marks @param {boolean} far */
function tile(board, cell, marks, far) {
  const lit = (marks.lit?.[cell] && !marks.lit[cell].faint) || marks.picked?.includes(cell);
  const standing = aliensOn(board, cell).filter((alien) => !alien.onDisplay).length;
  const parts =
    cell === HUB
      ? use("hub")
      : [
          use("tile"),
          h(
            "g.floor",
            null,
            COLOURS.map((colour) => floorLines(board, cell, colour)),
          ),
          standing > 0 && use(standing > 1 ? "pad-many" : "pad-one", { key: "pad" }),
          h("g.doors", null, doorsArt(doorsOf(board, cell))),
          use("display", { key: "display", x: 31, y: -31 }),
        ];
  return h(
    "g",
    { key: cell, transform: at(centre(cell)) },
    h("g.tile", { class: { lit, far }, "data-tile": cell }, parts),
  );
}

/** @param {Board} board @param {string} cell @param {string} colour */
function floorLines(board, cell, colour) {
  const ends = SIDES.filter((_, side) => passageAt(board, cell, side).includes(colour));
  const points = ends.map(([, dx, dy]) => `${45 * dx} ${45 * dy}`);
  if (!ends.length) return null;
  const key = colour + ends.map(([name]) => name).join("");
  if (ends.length > 1) {
    const d = ends.length === 2 ? `M${points[0]}Q0 0 ${points[1]}` : points.map((point) => `M${point}L0 0`).join("");
    return h(`g.floor-line.${colour}`, { key }, h("path", { d }));
  }
  const [, dx, dy] = ends[0];
  return h(
    `g.floor-line.${colour}`,
    { key },
    h("path", { d: `M${points[0]}L${24 * dx} ${24 * dy}` }),
    h("circle", { cx: 24 * dx, cy: 24 * dy, r: 6 }),
  );
}
