// The player's own editions, which this browser remembers.

/** @import { Edition } from "protocol" */

import { recall, remember } from "../lib/storage.js";
import { about } from "../net/host.js";
import { editionName, same } from "../text/editions.js";

/** @returns {Edition[]} the latest first */
export const ownEditions = () =>
  withOwnNames(
    /** @type {Edition[]} */ (recall("editions", [])).filter(
      (kept) => typeof kept?.name === "string" && kept.docks && kept.hand && kept.tokens && kept.cards,
    ),
  );

/** A restored backup may bring a namesake, and saving one must not replace both. @param {Edition[]} editions */
function withOwnNames(editions) {
  /** @type {Edition[]} */
  const named = [];
  for (const kept of editions)
    named.push({ ...kept, name: numbered(kept.name, (name) => named.some((other) => other.name === name)) });
  return named;
}

/** With a number, if that is needed. @param {string} name @param {(name: string) => boolean} isTaken */
function numbered(name, isTaken) {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${[...name].slice(0, 36).join("")} ${number}`;
  return free;
}

/** One of them may have a name that a later release gave to a built-in edition, so their places on a list differ. @param {Edition} edition */
export const ownId = ({ name }) => `own/${name}`;

/** @param {string} id @returns {Edition | undefined} */
export const ownEdition = (id) => ownEditions().find((kept) => ownId(kept) === id);

/** @param {string} id @returns {Edition} */
export const editionWithId = (id) =>
  ownEdition(id) ?? about.editions[Object.hasOwn(about.editions, id) ? id : "standard"];

/** @returns {[string, string][]} */
export const editionChoices = () => [
  ...Object.keys(about.editions).map((name) => /** @type {[string, string]} */ ([name, editionName(name, false)])),
  ...ownEditions().map((kept) => /** @type {[string, string]} */ ([ownId(kept), editionName(kept.name, true)])),
];

/** @param {string} name */
export const nameIsTaken = (name) =>
  Object.hasOwn(about.editions, name) || ownEditions().some((kept) => kept.name === name);

/** @param {string} name */
export const freeName = (name) => numbered(name, nameIsTaken);

/** It takes the place of one with its name. @param {Edition} edition @returns {string} its id */
export function keepEdition(edition) {
  remember("editions", [edition, ...ownEditions().filter(({ name }) => name !== edition.name)]);
  return ownId(edition);
}

/** One from a file overwrites nothing. @param {Edition} edition @returns {string} its id */
export function addEdition(edition) {
  if (same(edition, about.editions[edition.name])) return edition.name;
  const twin = ownEditions().find((kept) => kept.name === edition.name && same(kept, edition));
  return twin ? ownId(twin) : keepEdition({ ...edition, name: freeName(edition.name) });
}

/** @param {string} id */
export function dropEdition(id) {
  remember(
    "editions",
    ownEditions().filter((kept) => ownId(kept) !== id),
  );
}
