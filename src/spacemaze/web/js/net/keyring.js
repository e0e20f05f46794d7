// The tables that this browser holds keys to, apart from those of its player.

/** @import { Credentials } from "protocol" */

import { recall, remember } from "../lib/storage.js";

/** @typedef {{host_key: string | null, keys: string[], seats: number[], offered?: boolean}} Keys `offered`: to the player, once */

/** The one that was added last comes last. @returns {Record<string, Keys>} */
export const keyring = () => recall("tables", {});

/** @param {string} id @returns {Keys} */
export const keysTo = (id) => (Object.hasOwn(keyring(), id) ? keyring()[id] : { host_key: null, keys: [], seats: [] });

/** Adds keys to those already held. @param {Credentials[]} tables */
export function hold(tables) {
  const all = { ...keyring() };
  for (const { id, host_key, keys } of tables) {
    const held = keysTo(id);
    const seats = keys.flatMap((key, seat) => (key ? [seat] : []));
    all[id] = {
      ...held,
      host_key: host_key ?? held.host_key,
      keys: [...new Set([...held.keys, ...keys.filter((key) => key !== null)])],
      seats: held.seats.length ? held.seats : seats,
    };
  }
  if (tables.some(({ id }) => JSON.stringify(all[id]) !== JSON.stringify(keysTo(id)))) remember("tables", all);
}

/** @param {string} id @param {Keys} keys */
export function keep(id, keys) {
  remember("tables", { ...keyring(), [id]: keys });
}

/** A table's keys open its rematch too, where the seats have moved round. @param {string} id @param {string} next @param {number} seats */
export function carryToRematch(id, next, seats) {
  if (!Object.hasOwn(keyring(), id) || Object.hasOwn(keyring(), next)) return;
  keep(next, { ...keysTo(id), seats: keysTo(id).seats.map((seat) => (seat + seats - 1) % seats) });
}

/** @param {string} id */
export function forget(id) {
  remember("tables", Object.fromEntries(Object.entries(keyring()).filter(([other]) => other !== id)));
}

/** @param {string[]} ids */
export function markOffered(ids) {
  const held = ids.filter((id) => Object.hasOwn(keyring(), id));
  if (held.length)
    remember("tables", {
      ...keyring(),
      ...Object.fromEntries(held.map((id) => [id, { ...keysTo(id), offered: true }])),
    });
}
