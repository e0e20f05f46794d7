// Making a table, and going to it.

/** @import { TableRequest } from "protocol" */

import { newToken } from "../lib/token.js";
import { ask } from "../net/host.js";
import { t } from "../text/words.js";
import { attempt } from "../ui/messages.js";
import { nextRival, readProgress } from "./progress.js";

/** Of each table that was asked for and never answered. The same again is a retry. @type {Map<string, string>} */
const tokens = new Map();

/** @param {{id: string}} table @param {string} [screen] */
export function enter({ id }, screen = "t") {
  location.hash = `#/${screen}/${id}`;
}

/** @param {unknown} wanted @param {(token: string) => Promise<{id: string}>} make */
async function enterNew(wanted, make) {
  const wish = JSON.stringify(wanted);
  const token = tokens.get(wish) ?? newToken();
  tokens.set(wish, token);
  enter(await make(token));
  tokens.delete(wish);
}

/** @param {TableRequest} table */
export function makeTable(table) {
  const nameless = t("seat.default", { n: table.seats.findIndex((seat) => seat.me) + 1 });
  return enterNew(table, (token) => ask("make_table", { table, token, nameless }));
}

/** @param {string} mission @param {boolean} [afresh] even if a game of it has been begun */
export const startMission = (mission, afresh = false) =>
  enterNew(mission, (token) => ask("start_mission", { mission, token, afresh, nameless: t("seat.default", { n: 1 }) }));

/** Or goes on with it. @param {string} rival */
export const startDuel = (rival) =>
  enterNew(rival, (token) => ask("start_duel", { rival, token, nameless: t("seat.default", { n: 1 }) }));

/** @param {string} [bot] with none, the next rival on the ladder */
export const playAgainst = (bot) =>
  attempt(async () => {
    if (!bot) await readProgress();
    await makeTable({ seats: [{ me: true }, { bot: bot ?? nextRival() }] });
  });
