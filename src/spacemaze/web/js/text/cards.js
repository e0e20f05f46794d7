// Cards in words, from their effect and its values, so that any edition's cards explain themselves.

/** @import { Card, Edition } from "protocol" */

import { has, isolated, language, t } from "./words.js";

/** A card keeps the title that its edition gave it, unless that is a built-in one. @param {string} id @param {string} title */
export const cardTitle = (id, title) =>
  title.toLowerCase() === id && has(`card.${id}`) ? t(`card.${id}`) : isolated(title);

/** @param {Edition} edition @param {string} id */
export const titleOf = (edition, id) => cardTitle(id, edition.cards[id].title);

/** The built-in card that this one is most like. @param {Card} card */
export function likeness(card) {
  if (card.effect === "turn") return card.turns?.length === 1 ? card.turns[0] : "spin";
  if (card.effect === "exchange") return card.distance === 1 ? "swap" : "warp";
  return card.effect;
}

/** A few words, for the card's face. @param {Card} card */
export function cardGist(card) {
  if (card.distance && card.distance > 1 && card.distance < 8) return t("gist.exchange", { n: card.distance });
  if (card.turns?.length === 2) return t("gist.turn", { ways: waysOf(card) });
  return has(`gist.${likeness(card)}`) ? t(`gist.${likeness(card)}`, { n: card.steps }) : "";
}

/** @param {Card} card */
const waysOf = ({ turns = [] }) =>
  new Intl.ListFormat(language, { type: "disjunction" }).format(turns.map((turn) => t(`way.${turn}`)));

/** What it does, and then whatever its author has added. @param {Card} card */
export const cardText = (card) => [effectText(card), isolated(card.text ?? "")].filter(Boolean).join(" ");

/** What the card does, in a sentence. @param {Card} card */
function effectText(card) {
  if (card.effect === "turn") return t("effect.turn", { ways: waysOf(card) });
  if (card.effect === "exchange") {
    const n = card.distance ?? 1;
    const which = n === 1 ? t("effect.swap") : n >= 8 ? t("effect.warp") : t("effect.exchange", { n });
    return card.empty ? `${which} ${t("effect.empty")}` : which;
  }
  return has(`effect.${card.effect}`) ? t(`effect.${card.effect}`, { n: card.steps }) : "";
}
