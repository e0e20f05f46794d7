// The tables that this browser holds keys to.

/** @import { Credentials } from "protocol" */

import { recall, remember } from "../lib/storage.js";

/** @typedef {{host_key: string | null, keys: string[], seats: number[]}} Keys */

/** @returns {Record<string, Keys>} */
export const keyring = () => recall("tables", {});

/** @param {string} id @returns {Keys} */
export const keysTo = (id) => (Object.hasOwn(keyring(), id) ? keyring()[id] : { host_key: null, keys: [], seats: [] });

/** Adds keys to those already held. `keys` is by seat. @param {Credentials} credentials */
export function hold({ id, host_key, keys }) {
  const held = keysTo(id);
  const seats = keys.flatMap((key, seat) => (key ? [seat] : []));
  keep(id, {
    host_key: host_key ?? held.host_key,
    keys: [...new Set([...held.keys, ...keys.filter((key) => key !== null)])],
    seats: held.seats.length ? held.seats : seats,
  });
}

/** @param {string} id @param {Keys} keys */
export function keep(id, keys) {
  remember("tables", { ...keyring(), [id]: keys });
}

/** @param {string} id */
export function forget(id) {
  remember("tables", Object.fromEntries(Object.entries(keyring()).filter(([other]) => other !== id)));
}

/** Holds a new table's keys and goes to it. @param {Credentials} credentials @param {string} [screen] */
export function enter(credentials, screen = "t") {
  hold(credentials);
  location.hash = `#/${screen}/${credentials.id}`;
}
