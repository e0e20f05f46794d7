// The one door to the forms. Their code is fetched only when one is first opened.

/** @import { Purpose } from "./new_game.js" */

import { fetched } from "../ui/lazy.js";
import { attempt } from "../ui/messages.js";

/** @param {Purpose} purpose */
export const openNewGame = (purpose) =>
  attempt(async () => {
    const { href } = location;
    const form = await fetched(import("./new_game.js"));
    // The player may have gone elsewhere meanwhile.
    if (location.href === href) form.openNewGame(purpose);
  });
