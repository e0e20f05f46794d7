// One game on a list.

/** @import { Game } from "protocol" */
/** @import { Listed } from "../games/list.js" */

import { emblem, sign } from "../art/signs.js";
import { claim, unclaimed } from "../games/claims.js";
import { gameList } from "../games/list.js";
import { isYourTurn } from "../games/scores.js";
import { h } from "../lib/dom.js";
import { about, ask } from "../net/host.js";
import { forget, keysTo } from "../net/keyring.js";
import { downloadGame } from "../net/links.js";
import { needPlayer, playerKey } from "../net/player.js";
import { editionName } from "../text/editions.js";
import { seatName, winnerName } from "../text/names.js";
import { duration, language, list, t } from "../text/words.js";
import { button } from "../ui/button.js";
import { confirmFirst } from "../ui/dialogs.js";
import { select } from "../ui/fields.js";
import { attempt } from "../ui/messages.js";

/** @param {Game} game */
export function names({ seats }) {
  return h(
    "span.names",
    null,
    seats.map((_, seat) => h("span", null, emblem(seat), seatName(seats, seat))),
  );
}

/** @param {Game} game */
export function terms({ edition, edited = false, goal }) {
  const usual = Object.hasOwn(about.editions, edition) ? about.editions[edition].tokens.win : goal;
  return [editionName(edition, edited), goal !== usual && t("lobby.goal", { n: goal })];
}

/** @param {Listed} game */
function standing(game) {
  const { status, result, seats, round, to_act, deadline } = game;
  if (status === "waiting") return t("games.waiting");
  if (result)
    return result.winner === null ? t("result.stopped") : t("result.won", { name: winnerName(seats, result.winner) });
  const whose = isYourTurn(game)
    ? t("turn.title")
    : to_act === null
      ? t("round", { n: round })
      : t("games.turn_of", { name: seatName(seats, to_act) });
  return deadline === null
    ? whose
    : `${whose}, ${t("games.left", { time: duration(Math.max(0, deadline - Date.now()) / 1000, "short") })}`;
}

/** @param {Listed} game */
export function gameRow(game) {
  const { id, status } = game;
  const when = new Date(game.updated * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const facts = [status !== "waiting" && game.tokens.join(":"), ...terms(game), when];
  return h(
    "li.panel",
    { key: id, "data-game": id, class: { yours: isYourTurn(game) } },
    h(
      "a",
      { href: status === "over" ? `#/replay/${id}` : `#/t/${id}` },
      names(game),
      h("small", null, h("b", null, standing(game)), ` · ${facts.filter(Boolean).join(" · ")}`),
    ),
    status === "over" &&
      button({
        id: "download",
        look: "icon",
        name: t("games.download"),
        label: sign("download"),
        act: () => attempt(() => downloadGame(id)),
      }),
    removeButton(game),
    unclaimed(game).length > 1 && whichSeat(game),
  );
}

/** @param {Game} game */
function whichSeat(game) {
  const choose = (/** @type {string} */ seat) =>
    attempt(async () => {
      await needPlayer();
      await claim(game, Number(seat));
      await gameList.readSome([game.id]);
    });
  /** @type {[number, string][]} */
  const seats = unclaimed(game).map((seat) => [seat, seatName(game.seats, seat)]);
  return select("which-seat", "", [["", t("games.which_seat")], ...seats], choose, t("games.which_seat"));
}

/** @param {Game} game */
function removeButton(game) {
  const { id, listed, status } = game;
  // A game of the club's that has begun is not its maker's to delete, and is left only by resigning.
  if (listed && status === "playing") return null;
  const hostKey = listed && status === "over" ? null : game.host ? playerKey() : keysTo(id).host_key;
  const remove = async () => {
    if (hostKey) await ask("delete_table", {}, { table: id, key: hostKey });
    else if (game.seat !== null || game.host)
      await ask("leave", { as_host: game.host }, { table: id, key: playerKey() });
    forget(id);
    gameList.remove(id);
  };
  const [question, verb] = hostKey
    ? [t("games.delete.ask"), t("games.delete")]
    : [t("games.forget.ask"), t("games.forget")];
  const name = `${verb}: ${list(game.seats.map((_, seat) => seatName(game.seats, seat)))}`;
  return button({
    id: "delete",
    look: "icon",
    name,
    label: sign("bin"),
    act: () => confirmFirst(question, verb, remove),
  });
}

/** @param {string} id */
export function damagedRow(id) {
  const remove = async () => {
    const key = keysTo(id).host_key ?? playerKey();
    // A table whose listing alone is damaged can be deleted as any other.
    await ask("delete_table", {}, { table: id, key }).catch(() => ask("discard_damaged", { table: id }, { key }));
    forget(id);
    gameList.remove(id);
  };
  return h(
    "li.panel.damaged",
    { key: id, "data-game": id },
    h("a.failure", { href: `#/t/${id}` }, t("games.damaged")),
    button({
      id: "delete",
      look: "icon",
      name: t("games.delete"),
      label: sign("bin"),
      act: () => confirmFirst(t("games.delete.ask"), t("games.delete"), remove),
    }),
  );
}
