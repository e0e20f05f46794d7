// UFOs, aliens and the artifact. Each keeps its element from one board to the next, so CSS carries it to its new place.

/** @import { Board } from "protocol" */
/** @import { Alien, Spot } from "./geometry.js" */

import { SHAPES, use } from "../art/signs.js";
import { h } from "../lib/dom.js";
import { alienOf, alienSpot, aliensOf, aliensOn, at, centre, dockSide, HUB, ufoSpot } from "./geometry.js";

/** @param {Spot} spot */
const placed = ({ x, y, scale }) => ({ transform: `translate(${x}px, ${y}px) scale(${scale})` });

/** @param {Board} board @param {number | null} own the seat whose pieces have a white rim
 * @param {string | undefined} chosen @param {boolean} small */
export function teams(board, own, chosen, small) {
  const ufos = board.players.map(({ dock }, seat) => ({
    seat,
    dock,
    class: { mine: seat === own },
    spot: ufoSpot(dock, small),
  }));
  return [
    ufos.map((ufo) =>
      h(
        "g.dome",
        { class: ufo.class },
        use("dock", { transform: `${at(centre(ufo.dock))} rotate(${90 * dockSide(ufo.dock) + 180})` }),
        use("ufo-dome", { style: placed(ufo.spot) }),
      ),
    ),
    h(
      "g.aliens",
      null,
      aliensOf(board).map((alien) => alienArt(board, alien, alien.seat === own, alien.id === chosen, small)),
    ),
    ufos.map((ufo) =>
      h(
        "g.hull",
        { class: ufo.class, style: placed(ufo.spot) },
        use("ufo-hull"),
        use(`shape-${SHAPES[ufo.seat]}`, { transform: "translate(0 11) scale(.42)", fill: "#fff" }),
      ),
    ),
    h("g.artifact", { style: placed(artifactSpot(board, small)) }, use("artifact")),
  ];
}

/** @param {Board} board @param {Alien} alien @param {boolean} mine @param {boolean} chosen @param {boolean} small */
function alienArt(board, alien, mine, chosen, small) {
  const spot = alienSpot(board, alien, small);
  // In a crowd, the chosen one stands out.
  if (chosen && spot.scale < 1) spot.scale *= 1.22;
  return h(
    "g.alien",
    { key: alien.id, "data-alien": alien.id, style: placed(spot) },
    alien.onDisplay && use("display-on", { key: "display", transform: "translate(0 -1) scale(1.35)" }),
    board.carrier === alien.id && use("halo", { key: "halo", transform: "scale(.92)" }),
    use(`alien-${SHAPES[alien.seat]}`, { key: "body", class: { [alien.colour]: true, mine: mine && alien.cell } }),
  );
}

/** @param {Board} board @param {boolean} small @returns {Spot} */
function artifactSpot(board, small) {
  if (board.carrier) {
    const { x, y, scale } = alienSpot(board, alienOf(board, board.carrier), small);
    return { x: x - 21 * scale, y: y - 19 * scale, scale: 0.3 + 0.35 * scale };
  }
  const { x, y } = centre(HUB);
  const visitors = aliensOn(board, HUB).length;
  if (!visitors) return { x, y, scale: 1.15 };
  return visitors > 2 ? { x, y, scale: 0.6 } : { x: x - 25, y: y - 27, scale: 0.7 };
}
