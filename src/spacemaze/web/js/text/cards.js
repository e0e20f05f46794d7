// Cards in words, from their effect and its values, so that any edition's cards explain themselves.

/** @import { Card, Edition } from "protocol" */

import { has, language, t } from "./words.js";

/** A card keeps the title that its edition gave it, unless that is a built-in one. @param {string} id @param {string} title */
export const cardTitle = (id, title) => (title.toLowerCase() === id && has(`card.${id}`) ? t(`card.${id}`) : title);

/** @param {Edition} edition @param {string} id */
export const titleOf = (edition, id) => cardTitle(id, edition.cards[id].title);

/** The built-in card that this one is most like. @param {Card} card */
export function likeness(card) {
  if (card.effect === "turn") return card.turns?.length === 1 ? card.turns[0] : "spin";
  if (card.effect === "exchange") return card.distance === 1 ? "swap" : "warp";
  return card.effect;
}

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
