// The games of this browser and its player. They are read a page at a time, the newest first.

/** @import { Game, Games } from "protocol" */
/** @import { Score } from "./scores.js" */

import { redraw } from "../lib/dom.js";
import { refusedWith } from "../lib/refusal.js";
import { ask } from "../net/host.js";
import { carryToRematch, hold, keyring } from "../net/keyring.js";
import { showBadge } from "../net/notices.js";
import { playerKey } from "../net/player.js";
import { noteDuels } from "./ladder.js";
import { isYourTurn, scores } from "./scores.js";

const [FIRST_IDS, LATER_IDS] = [30, 200];

/** @typedef {Game & {deadline: number | null}} Listed with the time, by `Date.now`, when its turn runs out */

class GameList {
  constructor() {
    /** @type {Map<string, Listed>} */
    this.byId = new Map();
    /** @type {Set<string>} */
    this.damaged = new Set();
    /** The newest first. @type {Listed[]} */
    this.all = [];
    /** @type {Map<string, Score>} */
    this.scores = new Map();
    this.ready = false;
  }

  /** The most urgent first, and people before bots. */
  get yourTurn() {
    const alone = (/** @type {Game} */ game) => Number(game.seats.filter(({ name }) => name !== undefined).length < 2);
    const due = (/** @type {Listed} */ game) => game.deadline ?? Number.MAX_SAFE_INTEGER;
    return this.all.filter(isYourTurn).sort((one, other) => due(one) - due(other) || alone(one) - alone(other));
  }

  /** @param {Game[]} games */
  update(games) {
    for (const game of games) {
      if (game.rematch) carryToRematch(game.id, game.rematch, game.seats.length);
      this.byId.set(game.id, {
        ...game,
        deadline: game.seconds_left === null ? null : Date.now() + 1000 * game.seconds_left,
      });
    }
    noteDuels(games);
    this.sort();
  }

  /** @param {string} id */
  remove(id) {
    this.byId.delete(id);
    this.damaged.delete(id);
    this.sort();
  }

  sort() {
    this.all = [...this.byId.values()].sort((one, other) => other.updated - one.updated);
    this.scores = scores(this.all);
    showBadge(this.yourTurn.length);
  }

  /** @param {string[]} ids */
  async readSome(ids) {
    const { games } = await ask("games", { ids }, { key: playerKey() });
    this.update(games);
    return games;
  }

  /**
   * Only home reads it `whole`. That also takes this machine's keys, so an invitation that is opened in another of its
   * browsers still makes a guest.
   * @param {boolean} whole
   */
  async read(whole) {
    // The first game makes the player, and that can happen between two pages.
    const to = () => ({ key: playerKey() });
    /** @type {Set<string>} */
    const seen = new Set();
    const take = (/** @type {Games} */ { games, damaged, keys, more }) => {
      hold(keys);
      for (const id of [...games.map((game) => game.id), ...damaged]) seen.add(id);
      for (const id of damaged) this.damaged.add(id);
      this.update(games);
      if (this.ready) redraw();
      return { count: games.length + damaged.length, more };
    };
    const pageOf = (/** @type {"my_games" | "own_games"} */ name, /** @type {number} */ skip) =>
      ask(name, { skip }, to()).then(take, (error) =>
        refusedWith(error, "no_player") ? { count: 0, more: false } : Promise.reject(error),
      );
    /** @type {Set<string>} */
    const asked = new Set();
    const pageOfKeyring = async (/** @type {number} */ most) => {
      const ids = Object.keys(keyring())
        .filter((id) => !seen.has(id) && !asked.has(id))
        .slice(-most);
      for (const id of ids) asked.add(id);
      if (ids.length) take(await ask("games", { ids }, to()));
      return ids.length > 0;
    };
    const lists = /** @type {const} */ (["my_games", "own_games"]).filter((name) =>
      name === "my_games" ? playerKey() : whole,
    );
    const [, ...firsts] = await Promise.all([pageOfKeyring(FIRST_IDS), ...lists.map((name) => pageOf(name, 0))]);
    this.ready = true;
    redraw();
    if (!whole) return;
    for (const [index, name] of lists.entries()) {
      for (let [page, skip] = [firsts[index], 0]; page.more; page = await pageOf(name, skip)) skip += page.count;
    }
    while (await pageOfKeyring(LATER_IDS));
    for (const id of [...this.byId.keys(), ...this.damaged])
      if (!seen.has(id)) this.byId.delete(id) || this.damaged.delete(id);
    this.sort();
  }
}

export const gameList = new GameList();
