// What seats are called.

/** @import { Seat } from "../types.js" */

import { has, t } from "../lib/words.js";

/** @param {Seat[]} seats @param {number} seat */
export function seatName(seats, seat) {
  const { name, open } = seats[seat];
  return name ?? (open ? t("seat.open") : t(`robot.${seat}`));
}

/** @param {string} bot */
export const botName = (bot) => (has(`bot.${bot}`) ? t(`bot.${bot}`) : bot);

/** @param {string} name */
export const editionName = (name) => (has(`edition.${name}`) ? t(`edition.${name}`) : name);
