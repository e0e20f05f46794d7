// Refusals and hints, from their codes.

/** @import { Reason } from "protocol" */
/** @import { Cast } from "./story.js" */

import { cardTitle } from "./cards.js";
import { alienName, has, isolated, t } from "./words.js";

/**
 * A code and its parameters, as the server gives them for a refusal or a hint, in the player's words.
 * @param {string} key @param {Record<string, any>} params @param {Cast} [cast] of the game that it is about @returns {string}
 */
export function worded(key, params = {}, cast) {
  /** @type {Record<string, any>} */
  const named = { n: params.limit, ...params };
  if (params.cause?.code) named.cause = why(params.cause);
  for (const name of ["door", "facing"]) if (name in params) named[name] = t(`door.${params[name]}`);
  for (const name of ["mix", "one", "another"]) if (name in params) named[name] = t(`colour.${params[name]}`);
  for (const name of ["alien", "to"]) if (name in params) named[name] = alienName(params[name]);
  if ("card" in params) named.card = cardTitle(params.card, params.title ?? cast?.edition.cards[params.card].title);
  if (cast && "seat" in params) named.name = cast.nameOf(params.seat);
  if (typeof params.value === "string") named.value = isolated(params.value);
  return t(cast?.isYou(params.seat) && has(`${key}.you`) ? `${key}.you` : key, named);
}

/** Why something was refused. @param {unknown} error @returns {string} */
export function why(error) {
  const { code, params, detail } = /** @type {Reason} */ (error);
  if (typeof code !== "string") throw error;
  if (has(`refusal.${code}`)) return worded(`refusal.${code}`, { ...params, detail });
  return detail ?? t("refusal.unreachable");
}
