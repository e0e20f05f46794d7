// Whose games they are, and the score against each rival.

/** @import { Game } from "protocol" */

import { settings } from "../lib/settings.js";
import { keysTo } from "../net/keyring.js";

/** The seats that can be played from here. @param {Game} game */
export const seatsHere = ({ id, seat }) =>
  seat === null ? keysTo(id).seats : [...new Set([seat, ...keysTo(id).seats])];

/** @param {Game} game */
export const isYourTurn = (game) => game.to_act !== null && seatsHere(game).includes(game.to_act);

/** Which of them is "you". At a shared screen it must be the same person in a rematch, and in any browser. @param {Game} game */
function yourSeat(game) {
  const nameAt = (/** @type {number} */ seat) => game.seats[seat]?.name ?? "";
  const here = [...seatsHere(game)].sort((one, other) => nameAt(one).localeCompare(nameAt(other), "en"));
  return (
    game.seat ??
    here.find((seat) => game.players?.[seat]) ??
    here.find((seat) => nameAt(seat) === settings.name) ??
    here.at(0)
  );
}

/** None for a game that counts for nothing. @param {Game} game */
export function outcome(game) {
  const seat = yourSeat(game);
  const winner = game.result?.winner ?? null;
  if (seat === undefined || winner === null || game.origin !== "played") return null;
  return { seat, won: winner === seat && !game.seats[seat].resigned };
}

/** @typedef {{name?: string, won: number, lost: number}} Score your wins and losses */

/** By a bot's id, a player's, or else a name. @param {Game[]} games @returns {Map<string, Score>} */
export function scores(games) {
  /** @type {Map<string, Score>} */
  const against = new Map();
  for (const game of games) {
    const yours = outcome(game);
    if (!yours) continue;
    const rivals = game.seats.flatMap(({ name, bot }, seat) =>
      seat === yours.seat
        ? []
        : [/** @type {const} */ ([name === undefined ? `${bot}` : (game.players?.[seat] ?? `"${name}"`), name])],
    );
    for (const [rival, name] of new Map(rivals)) {
      const score = against.get(rival) ?? { name, won: 0, lost: 0 };
      score[yours.won ? "won" : "lost"]++;
      against.set(rival, score);
    }
  }
  return against;
}
