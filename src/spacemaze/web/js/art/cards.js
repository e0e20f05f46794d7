// Cards, drawn and described from their effect and its values, so that any edition's cards explain themselves.

/** @import { Card, Edition } from "../types.js" */

import { h } from "../lib/dom.js";
import { cardTitle, has, language, t } from "../lib/words.js";
import { picture, use } from "./signs.js";

/** @param {Edition} edition @param {string} id */
export const titleOf = (edition, id) => cardTitle(id, edition.cards[id].title);

/** The built-in card that this one is most like. @param {Card} card */
function likeness(card) {
  if (card.effect === "turn") return card.turns?.length === 1 ? card.turns[0] : "spin";
  if (card.effect === "exchange") return card.distance === 1 ? "swap" : "warp";
  return card.effect;
}

/** @param {string} name a built-in card, or an effect, which may have no picture of its own */
export const pictogram = (name) =>
  picture("pictogram", 48, use(document.getElementById(`card-${name}`) ? `card-${name}` : "card-other"));

/** @param {Card} card */
export const cardArt = (card) => pictogram(likeness(card));

/** A few words, for the card's face. @param {Card} card */
export const cardGist = (card) => (has(`gist.${likeness(card)}`) ? t(`gist.${likeness(card)}`, { n: card.steps }) : "");

/** What the card does, in a sentence. @param {Card} card */
export function cardText(card) {
  if (card.effect === "turn") {
    const ways = (card.turns ?? []).map((turn) => t(`way.${turn}`));
    return t("effect.turn", { ways: new Intl.ListFormat(language, { type: "disjunction" }).format(ways) });
  }
  if (card.effect === "exchange") {
    const n = card.distance ?? 1;
    const which = n === 1 ? t("effect.swap") : n >= 8 ? t("effect.warp") : t("effect.exchange", { n });
    return card.empty ? `${which} ${t("effect.empty")}` : which;
  }
  return has(`effect.${card.effect}`) ? t(`effect.${card.effect}`, { n: card.steps }) : "";
}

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
