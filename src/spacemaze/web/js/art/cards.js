// Cards, drawn from their effect and its values.

/** @import { Card, Edition } from "protocol" */

import { h } from "../lib/dom.js";
import { cardGist, likeness, titleOf } from "../text/cards.js";
import { picture, use } from "./signs.js";

/** @param {string} name a built-in card, or an effect, which may have no picture of its own */
export const pictogram = (name) =>
  picture("pictogram", 48, use(document.getElementById(`card-${name}`) ? `card-${name}` : "card-other"));

/** @param {Card} card */
export const cardArt = (card) => pictogram(likeness(card));

/** @param {Edition} edition @param {string} id @param {number} [copies] */
export function cardFace(edition, id, copies = 1) {
  const card = edition.cards[id];
  return [
    h("span.card-cost", { "aria-hidden": true }, `${card.cost}+`),
    h("span.card-art", null, cardArt(card)),
    h("span.card-title", null, titleOf(edition, id)),
    h("span.card-gist", null, cardGist(card)),
    copies > 1 && h("span.card-copies", { "aria-hidden": true }, `×${copies}`),
  ];
}
