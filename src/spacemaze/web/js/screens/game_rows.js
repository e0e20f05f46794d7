// One game on a list.

/** @import { Game } from "protocol" */
/** @import { Listed } from "../games/list.js" */

import { emblem, sign } from "../art/signs.js";
import { gameList, waitsForYou } from "../games/list.js";
import { h } from "../lib/dom.js";
import { about, ask } from "../net/host.js";
import { downloadGame } from "../net/links.js";
import { editionName } from "../text/editions.js";
import { missionTitle } from "../text/journey.js";
import { seatName, winnerName } from "../text/names.js";
import { duration, language, list, t } from "../text/words.js";
import { button } from "../ui/button.js";
import { confirmFirst } from "../ui/dialogs.js";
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
export function terms({ edition, edited = false, goal, head_start, mission }) {
  if (mission) return [missionTitle(mission)];
  const usual = Object.hasOwn(about.editions, edition) ? about.editions[edition].tokens.win : goal;
  return [
    editionName(edition, edited),
    goal !== usual && t("lobby.goal", { n: goal }),
    head_start && t("games.head_start"),
  ];
}

/** @param {Listed} game */
function standing(game) {
  const { status, result, seats, round, to_act, deadline } = game;
  if (status === "waiting") return t("games.waiting");
  if (result && game.mission)
    return game.stars ? `${t("mission.complete")} ${t("stars", { n: game.stars })}` : t("mission.failed");
  if (result)
    return result.winner === null ? t("result.stopped") : t("result.won", { name: winnerName(seats, result.winner) });
  const whose = game.your_turn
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
    { key: id, "data-game": id, class: { yours: waitsForYou(game) } },
    h(
      "a",
      { href: game.origin === "opened" ? `#/replay/${id}` : `#/t/${id}` },
      names(game),
      game.waits.map((wait) => wait !== "turn" && h("span.mark", null, t(`games.waits.${wait}`))),
      game.unread && h("span.mark", null, t("games.unread")),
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
  );
}

/** @param {Game} game */
function removeButton(game) {
  const { id, removal, rated } = game;
  const remove = () => ask("remove_game", { removal }, { table: id }).finally(gameList.read);
  const question = [t(`games.remove.${removal}`), removal === "resigns" && rated ? t("games.remove.rated") : ""].join(
    " ",
  );
  const verb = removal === "deletes" ? t("games.delete") : t("games.remove");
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
  const remove = () => ask("remove_damaged", { table: id }).finally(gameList.read);
  return h(
    "li.panel.damaged",
    { key: id, "data-game": id },
    h("a.failure", { href: `#/t/${id}` }, t("games.damaged")),
    button({
      id: "delete",
      look: "icon",
      name: t("games.delete"),
      label: sign("bin"),
      act: () => confirmFirst(t("games.remove.deletes"), t("games.delete"), remove),
    }),
  );
}
