// An edition's move die, tiles and docks, in its form.

/** @import { Child } from "../lib/dom.js" */
/** @import { Draft } from "./draft.js" */

import { dieArt } from "../art/dice.js";
import { emblem, picture, use } from "../art/signs.js";
import { doorsArt } from "../board/maze.js";
import { h } from "../lib/dom.js";
import { about } from "../net/host.js";
import { COLOURS, dieName, feetOf } from "../text/dice.js";
import { list, t } from "../text/words.js";
import { button } from "../ui/button.js";
import { field, segments, select } from "../ui/fields.js";
import { dockMap, dockSelect } from "./docks.js";

const MOST_FEET_OFFERED = 4;

/** Pictures, of which one is chosen to be changed.
 * @param {Draft} draft @param {"tile" | "face"} sort @param {string[]} all @param {(piece: string) => Child} draw @param {(piece: string) => string} name */
function chooser(draft, sort, all, draw, name) {
  const one = (/** @type {string} */ piece, /** @type {number} */ index) =>
    button({
      id: `${sort}-${index}`,
      look: "piece",
      on: index === draft.chosen[sort],
      name: name(piece),
      label: draw(piece),
      act: () => (draft.chosen[sort] = index),
    });
  return h(
    "div.pieces",
    { role: "group", tabindex: -1, "aria-invalid": draft.isFaulty(sort === "tile" ? "tiles" : "move_die") },
    all.map(one),
  );
}

/** @param {Draft} draft */
export function moveDieFields(draft) {
  const faces = draft.edition.move_die;
  const index = draft.chosen.face;
  const most = about.edition_keys.find(({ path }) => path === "move_die")?.most;
  const setFaces = (/** @type {string[]} */ changed, /** @type {number} */ chosen) => {
    draft.set("move_die", changed);
    draft.chosen.face = chosen;
  };
  const feet = (/** @type {string} */ colour) => {
    const present = feetOf(faces[index], colour);
    const set = (/** @type {string} */ count) =>
      draft.set(
        `move_die.${index}`,
        COLOURS.map((each) => each.repeat(each === colour ? Number(count) : feetOf(faces[index], each))).join(""),
      );
    const counts = Array.from(
      { length: Math.max(MOST_FEET_OFFERED, present + 1) + 1 },
      (_, n) => /** @type {[number, string]} */ ([n, `${n}`]),
    );
    return field(t(`house.feet.${colour}`), select(`feet-${colour}`, present, counts, set));
  };
  return [
    chooser(draft, "face", faces, (face) => dieArt(face), dieName),
    COLOURS.map(feet),
    h(
      "div.row",
      null,
      button({
        id: "remove-face",
        look: "plain",
        label: t("house.face.remove"),
        disabled: faces.length < 2,
        act: () =>
          setFaces(
            faces.filter((_, other) => other !== index),
            0,
          ),
      }),
      button({
        id: "add-face",
        label: t("house.face.add"),
        disabled: faces.length === most,
        act: () => setFaces([...faces, faces[index]], faces.length),
      }),
    ),
  ];
}

/** @param {Draft} draft */
export function tileFields(draft) {
  const { tiles } = draft.edition;
  const index = draft.chosen.tile;
  const door = (/** @type {string} */ side, /** @type {number} */ place) =>
    segments(
      `door-${side}`,
      t(`side.${side}`),
      tiles[index][place],
      [..."ryb"].map((colour) => [colour, t(`house.door.${colour}`)]),
      (colour) => draft.set(`tiles.${index}`, tiles[index].slice(0, place) + colour + tiles[index].slice(place + 1)),
    );
  const draw = (/** @type {string} */ tile) => picture("tile-picture", 94, use("tile"), doorsArt(tile));
  return [
    h("p.quiet", null, t("house.tiles.about")),
    chooser(draft, "tile", tiles, draw, (tile) => list([...tile].map((colour) => t(`door.${colour}`)))),
    [..."nesw"].map(door),
  ];
}

/** @param {Draft} draft */
export const dockFields = (draft) =>
  Object.entries(draft.edition.docks).map(([players, docks]) =>
    h(
      "fieldset",
      null,
      h("legend", null, t("house.docks.for", { n: Number(players) })),
      h(
        "div.seating",
        null,
        h(
          "ol.seats",
          null,
          docks.map((_, seat) =>
            h(
              "li",
              null,
              emblem(seat),
              dockSelect(`docks.${players}.${seat}`, docks, seat, (moved) => draft.set(`docks.${players}`, moved)),
            ),
          ),
        ),
        dockMap(docks),
      ),
    ),
  );
