// Making a table, and going to it.

/** @import { Credentials } from "protocol" */

import { settings } from "../lib/settings.js";
import { about, ask } from "../net/host.js";
import { hold } from "../net/keyring.js";
import { needPlayer } from "../net/player.js";
import { t } from "../text/words.js";
import { attempt } from "../ui/messages.js";

/** @param {(key: string | null) => Promise<Credentials>} make with the player's key @param {string} [screen] */
export async function enter(make, screen = "t") {
  const table = await make(await needPlayer());
  hold([table]);
  location.hash = `#/${screen}/${table.id}`;
}

/** The seat of whoever is at this screen. @param {string} name */
export const ownSeat = (name) => ({ name, me: about.online });

/** @param {string} bot */
export function playAgainst(bot) {
  const seats = [ownSeat(settings.name || t("seat.default", { n: 1 })), { bot }];
  return attempt(() => enter((key) => ask("make_table", { table: { seats } }, { key })));
}
