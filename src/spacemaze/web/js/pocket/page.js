// The page as its own host.

import { start } from "../app.js";
import { readProgress } from "../games/progress.js";
import { readMe } from "../net/player.js";
import { extras } from "../ui/page.js";
import { cameFromCache, offline } from "./offline.js";
import { checkStorage } from "./saving.js";
import { pocket, whenReady } from "./transport.js";
import { deviceSection, loadingBar, storageWarning } from "./views.js";

Object.assign(extras, { above: loadingBar, caution: storageWarning, home: deviceSection });

// The scripts that this note says are missing have loaded after all.
document.getElementById("not-stored")?.remove();

// Its workers were ended when it was left.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

const shown = start(pocket);
if (shown) {
  // On a first visit, home has the network to itself.
  if (!cameFromCache) await shown;
  whenReady().then(() => Promise.allSettled([readMe(), readProgress()]));
  checkStorage();
  // At home nothing is under way, and the next game has yet to begin.
  addEventListener("hashchange", () => {
    if (location.hash.length > "#/".length) return;
    if (offline.outdated) location.reload();
    else checkStorage();
  });
}
