// Whether this browser can keep games, and whether it has promised to.

import { redraw } from "../lib/dom.js";
import { troubleOf, tryWriting } from "./store.js";

export const saving = {
  /** @type {"full" | "blocked" | null} */
  trouble: null,
  persistent: false,
};

export async function checkStorage() {
  saving.trouble = await tryWriting().then(() => null, troubleOf);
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
