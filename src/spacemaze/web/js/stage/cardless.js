// Where no card can be had, displays and numbered dice are of no use, and a newcomer is not offered them.

/** @import { Offers } from "protocol" */

import { isMoveDie } from "../text/dice.js";

/** @param {Offers} offers @returns {Offers} */
export function withoutDisplays(offers) {
  const routes = Object.entries(offers.routes).map(([colour, all]) => [
    colour,
    all.filter(({ kind }) => kind !== "display"),
  ]);
  return { ...offers, routes: Object.fromEntries(routes) };
}

/** The numbered dice stay once nothing else is left to take. @param {Offers} offers @returns {Offers} */
export function withoutCards(offers) {
  const moves = offers.dice.filter(isMoveDie);
  return { ...withoutDisplays(offers), dice: moves.length ? moves : offers.dice };
}
