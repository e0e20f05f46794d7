// The lists on home: games in progress, finished games, and the score against each person.

/** @import { Listed } from "../games/list.js" */
/** @import { Score } from "../games/scores.js" */

import { enter } from "../games/entering.js";
import { gameList } from "../games/list.js";
import { isYourTurn } from "../games/scores.js";
import { h } from "../lib/dom.js";
import { about, ask } from "../net/host.js";
import { seatName } from "../text/names.js";
import { why } from "../text/reasons.js";
import { isolated, t } from "../text/words.js";
import { button } from "../ui/button.js";
import { openDialog } from "../ui/dialogs.js";
import { filePicker } from "../ui/fields.js";
import { damagedRow, gameRow } from "./game_rows.js";

const MORE_AT_A_PRESS = 50;

export class GameLists {
  constructor() {
    /** How many of each are in sight. */
    this.shown = { turn: 3, going: 8, finished: 8 };
  }

  /** @param {"turn" | "going" | "finished"} sort @param {Listed[]} games */
  rows(sort, games) {
    const hidden = games.length - this.shown[sort];
    return [
      h("ul.games", null, games.slice(0, this.shown[sort]).map(gameRow)),
      hidden > 0 &&
        button({
          id: `more-${sort}`,
          look: "plain",
          label: t("games.more", { n: hidden }),
          act: () => (this.shown[sort] += MORE_AT_A_PRESS),
        }),
    ];
  }

  yourTurn() {
    const games = gameList.yourTurn;
    return games.length > 0 && h("section.your-turn", null, h("h2", null, t("turn.title")), this.rows("turn", games));
  }

  going() {
    const games = gameList.all.filter((game) => game.status !== "over" && !isYourTurn(game));
    return (
      games.length + gameList.damaged.size > 0 &&
      h(
        "section.going",
        null,
        h("h2", null, t("games.going")),
        this.rows("going", games),
        h("ul.games", null, [...gameList.damaged].map(damagedRow)),
      )
    );
  }

  /** @param {boolean} sure whether the list could be read */
  finished(sure) {
    const games = gameList.all.filter(({ status }) => status === "over");
    return h(
      "section.finished",
      null,
      h(
        "header",
        null,
        h("h2", null, t("games.finished")),
        filePicker("record", t("games.open"), ".json,application/json", openRecord),
      ),
      games.length ? [peopleScores(), this.rows("finished", games)] : sure && h("p.quiet", null, t("games.none")),
    );
  }
}

/** A fault stays on the screen, as it names a place to look for in the file. @param {File} file */
async function openRecord(file) {
  try {
    await enter((key) => ask("open_record", file, { key }), "replay");
  } catch (error) {
    openDialog(
      "bad-record",
      () => isolated(file.name),
      () => h("p.failure", null, why(error)),
    );
  }
}

/** Those against the rivals are on the ladder. */
function peopleScores() {
  const others = [...gameList.scores].filter(([rival]) => !about.ladder.includes(rival)).slice(0, 24);
  const seats = others.map(([bot, { name }]) => (name === undefined ? { bot } : { name }));
  const item = (/** @type {[string, Score]} */ [rival, score], /** @type {number} */ index) =>
    h(
      "li.panel",
      { key: rival },
      t("games.against", { name: seatName(seats, index) }),
      " ",
      h("b", null, t("games.score", score)),
    );
  return others.length > 0 && h("ul.scores", { "aria-label": t("games.scores") }, others.map(item));
}
