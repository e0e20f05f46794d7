// Tells the player, once in a visit, that this device leaves the rivals less thought than they would have elsewhere.

import { redraw } from "../lib/dom.js";
import { t } from "../text/words.js";
import { toast } from "../ui/messages.js";

/** Longer than any search. A browser slows a hidden page or stops it, which says nothing of the device. */
const SEARCH_MS = 5000;

let [told, cameBack] = [false, -Infinity];

document.addEventListener("visibilitychange", () => (cameBack = Date.now()));

export function searchWasCutShort() {
  if (told || document.hidden || Date.now() - cameBack < SEARCH_MS) return;
  told = true;
  toast(t("pocket.slow"));
  redraw();
}
