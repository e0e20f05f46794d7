// The one door to the forms. Their code is fetched only when one is first opened.

/** @import { Purpose } from "./new_game.js" */

import { fetched } from "../ui/lazy.js";
import { attempt } from "../ui/messages.js";

/** @param {Purpose} purpose */
export const openNewGame = (purpose) =>
  attempt(async () => (await fetched(import("./new_game.js"))).openNewGame(purpose));
