// The lists on home: games in progress, finished games, and the score against each rival.

/** @import { Summary } from "protocol" */

import { emblem, sign } from "../art/signs.js";
import { h } from "../lib/dom.js";
import { ask, readAbout } from "../net/host.js";
import { enter, forget, hold, keyring, keysTo } from "../net/keyring.js";
import { downloadGame } from "../net/links.js";
import { botName, editionName, seatName } from "../text/names.js";
import { why } from "../text/reasons.js";
import { language, list, t } from "../text/words.js";
import { confirmFirst, openDialog } from "../ui/dialogs.js";
import { filePicker } from "../ui/fields.js";
import { attempt } from "../ui/messages.js";

const IDS_A_REQUEST = 100;
const FINISHED_IN_SIGHT = 8;

/** @returns {Promise<Summary[]>} the newest first */
export async function readGames() {
  await readAbout();
  // Only home takes this machine's keys, so an invitation opened in another of its browsers still makes a guest.
  (await ask("own_tables", {})).forEach(hold);
  const ids = Object.keys(keyring());
  /** @type {Summary[]} */
  const games = [];
  for (let start = 0; start < ids.length; start += IDS_A_REQUEST) {
    games.push(...(await ask("summaries", { ids: ids.slice(start, start + IDS_A_REQUEST) })));
  }
  return games.sort((one, other) => other.updated - one.updated);
}

/** A fault stays on the screen, as it names a place to look for in the file. @param {File} file */
async function openRecord(file) {
  try {
    enter(await ask("open_record", file), "replay");
  } catch (error) {
    openDialog(
      "bad-record",
      () => file.name,
      () => h("p.failure", null, why(error)),
    );
  }
}

/** @param {Summary[]} games @param {() => unknown} refresh */
export function gameLists(games, refresh) {
  const going = games.filter(({ status }) => status !== "over");
  const finished = games.filter(({ status }) => status === "over");
  const rows = (/** @type {Summary[]} */ some) =>
    h(
      "ul.games",
      null,
      some.map((game) => row(game, refresh)),
    );
  const older = finished.slice(FINISHED_IN_SIGHT);
  return [
    going.length > 0 && h("section.going", null, h("h2", null, t("games.going")), rows(going)),
    h(
      "section.finished",
      null,
      h(
        "header",
        null,
        h("h2", null, t("games.finished")),
        filePicker("record", t("games.open"), ".json,application/json", openRecord),
      ),
      finished.length
        ? [scores(finished), rows(finished.slice(0, FINISHED_IN_SIGHT))]
        : h("p.quiet", null, t("games.none")),
      older.length > 0 && h("details", null, h("summary", null, t("games.older", { n: older.length })), rows(older)),
    ),
  ];
}

/** @param {Summary} game @param {() => unknown} refresh */
function row(game, refresh) {
  const { id, seats, status } = game;
  const names = seats.map((seat, n) =>
    seat.bot && !seat.name ? `${seatName(seats, n)} (${botName(seat.bot)})` : seatName(seats, n),
  );
  const when = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" }).format(
    game.updated * 1000,
  );
  const hostKey = keysTo(id).host_key;
  const remove = async () => {
    if (hostKey) await ask("delete_table", {}, { table: id, key: hostKey });
    forget(id);
    await refresh();
  };
  const [question, verb] = hostKey
    ? [t("games.delete.ask"), t("games.delete")]
    : [t("games.forget.ask"), t("games.forget")];
  return h(
    "li.panel",
    { key: id, "data-game": id },
    h(
      "a",
      { href: status === "over" ? `#/replay/${id}` : `#/t/${id}` },
      h(
        "span.names",
        null,
        names.map((name, seat) => h("span", null, emblem(seat), h("bdi", null, name))),
      ),
      h(
        "small",
        null,
        h("b", null, standing(game)),
        ` · ${[status !== "waiting" && game.tokens?.join(":"), editionName(game.edition), when].filter(Boolean).join(" · ")}`,
      ),
    ),
    status === "over" &&
      h(
        "button.icon.toward-s",
        {
          "data-id": "download",
          "aria-label": t("games.download"),
          title: t("games.download"),
          onclick: () => attempt(() => downloadGame(id)),
        },
        sign("arrow"),
      ),
    h(
      "button.icon",
      {
        "data-id": "delete",
        "aria-label": `${verb}: ${list(names)}`,
        title: verb,
        onclick: () => confirmFirst(question, verb, remove),
      },
      sign("bin"),
    ),
  );
}

/** @param {Summary} game */
function standing({ id, status, result, seats, round, turn }) {
  if (status === "waiting") return t("games.waiting");
  if (!result)
    return keysTo(id).seats.includes(turn ?? -1)
      ? t("games.your_turn", { n: round ?? 1 })
      : t("round", { n: round ?? 1 });
  return result.winner === null ? t("result.stopped") : t("result.won", { name: seatName(seats, result.winner) });
}

/** At a shared screen, "you" are the first of its seats. @param {Summary[]} finished */
function scores(finished) {
  /** @type {Map<string, {won: number, lost: number}>} */
  const against = new Map();
  for (const { id, seats, result, origin } of finished) {
    const [me] = keysTo(id).seats;
    if (me === undefined || origin !== "played" || !result || result.winner === null) continue;
    const rivals = new Set(seats.flatMap(({ name, bot }, seat) => (seat === me ? [] : (name ?? botName(bot ?? "")))));
    for (const rival of rivals) {
      const score = against.get(rival) ?? { won: 0, lost: 0 };
      score[result.winner === me ? "won" : "lost"]++;
      against.set(rival, score);
    }
  }
  const item = (/** @type {[string, {won: number, lost: number}]} */ [rival, score]) =>
    h("li.panel", { key: rival }, h("bdi", null, rival), h("b", null, t("games.score", score)));
  return against.size > 0 && h("ul.scores", { "aria-label": t("games.scores") }, [...against].map(item));
}
