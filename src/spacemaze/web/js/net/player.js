// This browser's player: a name and a key, made the first time that one is needed.

/** @import { SignedIn } from "protocol" */

import { refusedWith } from "../lib/refusal.js";
import { change, settings } from "../lib/settings.js";
import { recall, remember } from "../lib/storage.js";
import { about, ask } from "./host.js";

const MOST_KEPT = 5;

/** The present one first. The others are kept, since a key that the server does not know today may be good again. @returns {SignedIn[]} */
export const knownPlayers = () => (about.online ? recall("players", []) : []);

/** @returns {SignedIn | undefined} */
export const player = () => knownPlayers()[0];

export const playerKey = () => player()?.key ?? null;

/** @param {SignedIn} signedIn */
export function signIn(signedIn) {
  remember("players", [signedIn, ...knownPlayers().filter(({ id }) => id !== signedIn.id)].slice(0, MOST_KEPT));
}

export function signOut() {
  remember("players", knownPlayers().slice(1));
}

/** The player whose key it is, or none. @param {string} key @returns {Promise<SignedIn | null>} */
export async function whoseKey(key) {
  try {
    return { ...(await ask("me", {}, { key })), key };
  } catch (error) {
    if (refusedWith(error, "no_player")) return null;
    throw error;
  }
}

/** @type {Promise<string> | null} */
let finding = null;

/** A key that the server knows. Where there are no players, none. */
export function needPlayer() {
  if (!about.online) return null;
  finding ??= findOrMake().finally(() => (finding = null));
  return finding;
}

async function findOrMake() {
  let found = null;
  for (const { key } of knownPlayers()) found ??= await whoseKey(key);
  found ??= await ask("make_player", { name: [...settings.name].slice(0, about.longest_name).join("") });
  signIn(found);
  return found.key;
}

/** The name that was last typed is the player's from now on. @param {string} name */
export async function takeName(name) {
  const present = player();
  if (present && present.name !== name)
    signIn({ ...present, ...(await ask("rename_player", { name }, { key: present.key })) });
  change({ name });
}
