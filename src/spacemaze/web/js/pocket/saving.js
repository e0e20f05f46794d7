// The games that this browser keeps, whether it can keep more, and whether it has promised to.

/** @import { Games } from "protocol" */
/** @import { Row } from "./store.js" */

import { redraw } from "../lib/dom.js";
import { KeptWorker } from "./workers.js";

const store = new KeptWorker("store", async () => []);

export const saving = {
  /** @type {"full" | "blocked" | null} */
  trouble: null,
  persistent: false,
};

/** Home does not wait for Python. It reads its list again once that has started. @param {string[]} [ids] @returns {Promise<Games>} */
export async function storedGames(ids) {
  /** @type {Row[]} */
  const rows = await store.call("rows", ids).catch(() => []);
  return {
    games: rows.map(({ game }) => game),
    keys: ids ? [] : rows.map(({ keys }) => keys),
    damaged: [],
    more: false,
  };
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
