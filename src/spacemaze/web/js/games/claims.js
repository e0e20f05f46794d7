// A table that this browser holds keys to joins its player, and so reaches their other devices.

/** @import { Game } from "protocol" */

import { about, ask } from "../net/host.js";
import { keysTo, markOffered } from "../net/keyring.js";
import { needPlayer, playerKey } from "../net/player.js";

/** The seats here that might be the player's. @param {Game} game */
export const unclaimed = ({ id, seat, players }) =>
  about.online && seat === null && !keysTo(id).seats.some((held) => players?.[held]) ? keysTo(id).seats : [];

/** @param {Game} game @param {number | undefined} seat */
export async function claim({ id }, seat) {
  const { keys, seats, host_key } = keysTo(id);
  const opening = [keys[seats.indexOf(seat ?? -1)], host_key].filter((key) => typeof key === "string");
  await ask("claim", { keys: opening }, { table: id, key: playerKey() });
}

/** Where there is no doubt whose seat it is. @param {Game[]} games */
export async function claimSingleSeats(games) {
  const fresh = games.filter(
    ({ id }) => about.online && !keysTo(id).offered && (keysTo(id).seats.length || keysTo(id).host_key),
  );
  const wanted = fresh.filter((game) => unclaimed(game).length === 1 || (keysTo(game.id).host_key && !game.host));
  if (wanted.length) await needPlayer();
  for (const game of wanted) await claim(game, unclaimed(game).length === 1 ? unclaimed(game)[0] : undefined);
  markOffered(fresh.map(({ id }) => id));
}
