// The editions that the new-game form offers: the built-in ones, and the player's own, which this browser remembers.

/** @import { Edition } from "protocol" */

import { recall, remember } from "../lib/storage.js";
import { about } from "../net/host.js";
import { EDITED } from "../text/names.js";

const MOST_KEPT = 10;

/** @returns {Edition[]} the latest first */
const own = () =>
  /** @type {Edition[]} */ (recall("editions", [])).filter(
    (kept) => typeof kept?.name === "string" && kept.docks && kept.hand && kept.tokens && kept.cards,
  );

export const editionNames = () => [...new Set([...Object.keys(about.editions), ...own().map(({ name }) => name)])];

/** @param {string} name */
const isBuiltIn = (name) => Object.hasOwn(about.editions, name);

/** A copy, to be changed. @param {string} name @returns {Edition} */
export const editionNamed = (name) =>
  structuredClone(
    isBuiltIn(name) ? about.editions[name] : (own().find((kept) => kept.name === name) ?? about.editions.standard),
  );

/** It takes the place of one with its name. @param {Edition} edition */
export function keepEdition(edition) {
  const others = own().filter(({ name }) => name !== edition.name);
  if (!isBuiltIn(edition.name)) remember("editions", [edition, ...others].slice(0, MOST_KEPT));
}

/** A built-in edition with other numbers must not pass for the original. A shorter game may. @param {Edition} edition */
export function trulyNamed(edition) {
  if (!isBuiltIn(edition.name)) return edition;
  const original = about.editions[edition.name];
  const rules = (/** @type {Edition} */ one) => JSON.stringify({ ...one, tokens: { ...one.tokens, win: 0 } });
  const asPrinted = rules(edition) === rules(original) && edition.tokens.win <= original.tokens.win;
  return asPrinted ? edition : { ...edition, name: edition.name + EDITED };
}
