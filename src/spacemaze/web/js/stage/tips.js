// Advice in the prompt, which shows until the player has done what it is about a few times on this device.

import { recall, remember } from "../lib/storage.js";

/** @typedef {"move" | "walk" | "card" | "skip" | "discard" | "grab" | "rob" | "carry" | "give" | "board" | "display"} Skill */

const TIMES_TO_LEARN = 3;

const practice = () => recall("practice", /** @type {Record<string, number>} */ ({}));

/** @param {Skill} skill */
export const hasLearned = (skill) => practice()[skill] >= TIMES_TO_LEARN;

/** @param {Skill} skill */
export function practise(skill) {
  if (!hasLearned(skill)) remember("practice", { ...practice(), [skill]: (practice()[skill] ?? 0) + 1 });
}
