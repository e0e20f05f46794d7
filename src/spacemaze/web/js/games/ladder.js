// The player's place among the rivals. The results are kept apart from the games, which may be deleted.

/** @import { Game } from "protocol" */

import { settings } from "../lib/settings.js";
import { recall, remember } from "../lib/storage.js";
import { about } from "../net/host.js";
import { outcome } from "./scores.js";

/** @typedef {[time: number, bot: string, won: boolean]} Duel */

/** By table. @returns {Record<string, Duel>} */
const duels = () => recall("ladder", {});

/** @param {Game[]} games */
export function noteDuels(games) {
  const known = duels();
  const fresh = games.flatMap((game) => {
    const yours = !Object.hasOwn(known, game.id) && game.seats.length === 2 && !game.head_start && outcome(game);
    const rival = yours ? game.seats[1 - yours.seat] : {};
    return yours && rival.name === undefined && about.ladder.includes(rival.bot ?? "")
      ? [[game.id, [game.updated, rival.bot, yours.won]]]
      : [];
  });
  if (fresh.length) remember("ladder", { ...known, ...Object.fromEntries(fresh) });
}

/** A win takes you past the beaten rival. Two losses running take you down one, unless you were reaching above your rung.
 * @param {Duel[]} results */
function climb(results) {
  const { ladder } = about;
  // The first release remembered a chosen level.
  let [rung, losses] = [Math.max(0, ladder.indexOf(settings.level)), 0];
  for (const [, bot, won] of [...results].sort(([one], [other]) => one - other)) {
    const against = ladder.indexOf(bot);
    if (won) [rung, losses] = [Math.min(Math.max(rung, against + 1), ladder.length - 1), 0];
    else if (against <= rung && ++losses === 2) [rung, losses] = [Math.max(0, rung - 1), 0];
  }
  return { rung, losses };
}

export const nextRival = () => about.ladder[climb(Object.values(duels())).rung];

/** @param {string} bot */
export const hasBeaten = (bot) => Object.values(duels()).some(([, rival, won]) => won && rival === bot);

/** What a game did to the player's place. @param {string} id @returns {"up" | "down" | "top" | "shaky" | "stays" | null} */
export function ladderMove(id) {
  if (!Object.hasOwn(duels(), id)) return null;
  const [time, bot, won] = duels()[id];
  const earlier = Object.values(duels()).filter(([other]) => other < time);
  const [before, after] = [climb(earlier), climb([...earlier, duels()[id]])];
  if (won && bot === about.ladder.at(-1)) return "top";
  if (after.rung !== before.rung) return after.rung > before.rung ? "up" : "down";
  return after.losses > before.losses && after.rung > 0 ? "shaky" : "stays";
}
