// What seats, bots and editions are called.

/** @import { PublicSeat } from "protocol" */

import { about } from "../net/host.js";
import { has, t } from "./words.js";

/** @param {PublicSeat[]} seats @param {number} seat */
export function seatName(seats, seat) {
  const { name, open } = seats[seat];
  return name ?? (open ? t("seat.open") : t(`robot.${seat}`));
}

/** @param {string} bot */
export const botName = (bot) => (has(`bot.${bot}`) ? t(`bot.${bot}`) : bot);

/** Ends the name of a built-in edition that has been changed, here and in a file. */
export const EDITED = " (edited)";

/** @param {string} name @returns {string} */
export function editionName(name) {
  if (name.endsWith(EDITED)) return t("new.edited", { name: editionName(name.slice(0, -EDITED.length)) });
  return Object.hasOwn(about.editions, name) ? t(`edition.${name}`) : name;
}
