// The games that this browser keeps, whether it can keep more, and whether it has promised to.

/** @import { Games, Me } from "protocol" */

import { progress } from "../games/progress.js";
import { redraw } from "../lib/dom.js";
import { me } from "../net/player.js";
import { KeptWorker } from "./workers.js";

const store = new KeptWorker("store", async () => []);

export const saving = {
  /** @type {"full" | "blocked" | null} */
  trouble: null,
  persistent: false,
};

/**
 * Home does not wait for Python. With nothing stored, the page's own values stand, which are a newcomer's.
 * @param {number} [finished] @returns {Promise<{games: Games, me: Me, progress: typeof progress} | null>}
 */
export async function storedHome(finished = 0) {
  const stored = await store.call("home", finished).catch(() => null);
  return stored && { games: { games: [], damaged: [], more: 0 }, me, progress, ...stored };
}

export async function checkStorage() {
  saving.trouble = await store.call("trouble").catch(() => null);
  saving.persistent = Boolean(await navigator.storage?.persisted().catch(() => false));
  redraw();
}

let asked = false;

/** Firefox puts the question to the player, so it waits until there is something to lose. */
export async function askToPersist() {
  if (asked) return;
  asked = true;
  saving.persistent = Boolean(await navigator.storage?.persist().catch(() => false));
  redraw();
}
