// The board for a pointer, a keyboard and a screen reader: a grid whose cells say what is on them.

/** @import { Board } from "protocol" */
/** @import { Marks } from "./marks.js" */

import { focus, h } from "../lib/dom.js";
import { alienName, list, t } from "../text/words.js";
import { aliensOn, beside, CELL, centre, doorsOf, FILES, HUB, passageAt, RANKS, SIDES } from "./geometry.js";
import { changeKind } from "./marks.js";

const ARROW_KEYS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];

/** The one cell that Tab stops at. */
let cursor = HUB;

/** @param {string} cell */
export function moveCursor(cell) {
  cursor = cell;
}

/** @param {Board} board @param {Marks} marks @param {(seat: number) => string} nameOf @param {(cell: string) => unknown} choose */
export function grid(board, marks, nameOf, choose) {
  const cellView = (/** @type {string} */ cell) =>
    h("rect.cell", {
      key: cell,
      role: "gridcell",
      class: { open: marks.lit?.[cell] || marks.sparks?.[cell] !== undefined || aliensOn(board, cell).length },
      "data-cell": cell,
      "data-lit": Boolean(marks.lit?.[cell]),
      "aria-label": describe(board, cell, marks, nameOf),
      tabindex: cell === cursor ? 0 : -1,
      x: centre(cell).x - CELL / 2 + 2,
      y: centre(cell).y - CELL / 2 + 2,
      width: CELL - 4,
      height: CELL - 4,
      rx: 22,
      onclick: () => (moveCursor(cell), choose(cell)),
      onkeydown: (/** @type {KeyboardEvent} */ event) => onKey(event, cell, choose),
    });
  return h(
    "g.grid",
    { role: "grid", "aria-label": t("board.name") },
    RANKS.map((rank) =>
      h(
        "g",
        { role: "row" },
        FILES.map((file) => cellView(file + rank)),
      ),
    ),
  );
}

/** @param {KeyboardEvent} event @param {string} cell @param {(cell: string) => unknown} choose */
function onKey(event, cell, choose) {
  const side = ARROW_KEYS.indexOf(event.key);
  if (side < 0 && event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  event.stopPropagation();
  moveCursor(side < 0 ? cell : (beside(cell, side) ?? cell));
  return side < 0 ? choose(cell) : focus(`[data-cell="${cursor}"]`);
}

/** @param {Board} board @param {string} cell @param {Marks} marks @param {(seat: number) => string} nameOf */
function describe(board, cell, marks, nameOf) {
  const lit = marks.lit?.[cell];
  const aliens = aliensOn(board, cell).map(({ id, seat, colour, onDisplay }) =>
    [
      t("board.alien", { alien: alienName(colour), name: nameOf(seat) }),
      onDisplay && t("board.on_display"),
      board.carrier === id && t("board.carrier"),
    ]
      .filter(Boolean)
      .join(", "),
  );
  const docked = board.players.findIndex((player) => player.dock === cell);
  return [
    cell === HUB ? t("board.hub", { cell }) : cell,
    lit && (lit.cost === undefined ? t("board.choosable") : t("board.cost", { n: lit.cost })),
    marks.picked?.includes(cell) && t("board.picked"),
    marks.goals?.includes(cell) && t("board.goal"),
    marks.sparks?.[cell] && t(`board.spark.${marks.sparks[cell]}`),
    marks.danger === cell && t("warning"),
    ...aliens,
    cell === HUB && !board.carrier && t("board.artifact"),
    docked >= 0 && t("board.dock", { name: nameOf(docked) }),
    ...SIDES.map((_, side) => describeSide(board, cell, side, marks)),
  ]
    .filter(Boolean)
    .join(". ");
}

/** @param {Board} board @param {string} cell @param {number} side @param {Marks} marks */
function describeSide(board, cell, side, marks) {
  const other = beside(cell, side);
  const colours = list([...passageAt(board, cell, side)].map((colour) => t(`colour.${colour}`)));
  const change = other && marks.changes?.find(({ gap }) => gap.includes(cell) && gap.includes(other));
  const parts = [
    cell !== HUB && t("board.door", { door: t(`door.${doorsOf(board, cell)[side]}`) }),
    other && (colours ? t("board.passage", { colours, cell: other }) : t("board.shut", { cell: other })),
    change && t(`change.${changeKind(change)}`),
  ];
  return `${t(`side.${SIDES[side][0]}`)}: ${parts.filter(Boolean).join(", ")}`;
}
