// Getting on with the other people at a table: takebacks, absences, resigning, and links.

/** @import { Child } from "../lib/dom.js" */
/** @import { Control } from "../types.js" */
/** @import { Stage } from "../stage/stage.js" */
/** @import { Connection, State } from "./connection.js" */

import { h } from "../lib/dom.js";
import { attempt, confirmFirst } from "../lib/overlays.js";
import { server } from "../lib/server.js";
import { list, t } from "../lib/words.js";
import { button } from "../panels/decision.js";
import { menuItem } from "../screens/menu.js";
import { openLog } from "../stage/layout.js";
import { openInvitation, openSeatLink } from "./links.js";

const standIn = () => ({ bot: server.bots.includes("medium") ? "medium" : "easy" });

/** @param {string} id @param {string} label @param {() => unknown} act @param {string} [look] @returns {Control} */
const control = (id, label, act, look) => ({ id, label, look, act: () => attempt(act) });

/** @param {string} kind @param {string} words @param {...Control} controls */
const bar = (kind, words, ...controls) =>
  h(`div.banner.${kind}`, { role: "status" }, h("span", null, words), controls.map(button));

/** The one thing about the table, apart from the game, that most needs saying. @param {Stage} stage @param {Connection} link @returns {Child} */
export function banner(stage, link) {
  const { takeback, seats, result } = /** @type {State} */ (link.state);
  if (link.offline) return bar("offline", t("offline"));
  if (result) return null;
  if (takeback) return takebackBar(stage, link, takeback);
  const away = link.mine.find((seat) => seats[seat].bot && !seats[seat].resigned);
  if (away !== undefined) {
    return bar(
      "away",
      t("away.now", { name: stage.nameOf(away) }),
      control("return", t("away.return"), () => link.post(`seats/${away}/return`, away), "main"),
    );
  }
  const { turn } = stage.board;
  const as = mayReplace(link, turn);
  if (as === null || stage.updates) return null;
  const words =
    link.presence?.idle === turn
      ? t("absent.idle", { name: stage.nameOf(turn) })
      : t("absent", { name: stage.nameOf(turn) });
  return bar(
    "absent",
    words,
    control("replace", t("absent.replace"), () => link.post(`seats/${turn}/bot`, as, standIn())),
  );
}

/** @param {Stage} stage @param {Connection} link @param {{seat: number, waiting: number[]}} takeback */
function takebackBar(stage, link, { seat, waiting }) {
  const answering = waiting.filter((other) => link.keys.has(other));
  const answer = (/** @type {number} */ as, /** @type {boolean} */ agree) => link.post("undo/answer", as, { agree });
  const agree = async () => {
    for (const other of answering) await answer(other, true);
  };
  if (answering.length) {
    const refuse = control("refuse", t("takeback.refuse"), () => answer(answering[0], false));
    return bar(
      "takeback",
      t("takeback.asks", { name: stage.nameOf(seat) }),
      refuse,
      control("allow", t("takeback.allow"), agree, "main"),
    );
  }
  const withdraw = link.keys.has(seat) ? [control("withdraw", t("takeback.withdraw"), () => answer(seat, false))] : [];
  return bar("takeback", t("takeback.waiting", { names: list(waiting.map(stage.nameOf)) }), ...withdraw);
}

/** With whose key this screen may offer to give another's seat to a bot. The server has the last word. @param {Connection} link @param {number} seat */
function mayReplace(link, seat) {
  const { state, presence } = link;
  if (!state || !presence || state.options.turn_seconds || state.seats[seat].bot || link.keys.has(seat)) return null;
  const idle = presence.idle === seat;
  if (presence.seats[seat] && !idle) return null;
  return state.host ? "host" : idle || !presence.host ? (link.mine[0] ?? null) : null;
}

/** @param {Stage} stage @param {Connection} link */
export function tableMenu(stage, link) {
  const { id } = link;
  const { seats, host, result } = /** @type {State} */ (link.state);
  const own = stage.own;
  const watchers = link.presence?.watchers ?? 0;
  const items = [
    menuItem("menu-log", t("log"), () => openLog(stage)),
    h(
      "a.button",
      { href: `#/replay/${id}/${stage.story.filter(({ kind }) => kind !== "notice").length}` },
      t("replay"),
    ),
    menuItem("watch", watchers ? t("invite.watchers", { n: watchers }) : t("invite.watch"), () => openInvitation(id)),
  ];
  if (result) return items;
  if (own !== null && !seats[own].resigned) items.push(...ownItems(stage, link, own));
  const others = seats.flatMap(({ name, resigned }, seat) =>
    host && name !== undefined && !resigned && !link.keys.has(seat) ? seat : [],
  );
  for (const seat of others) {
    const name = stage.nameOf(seat);
    const issue = async () => openSeatLink(id, (await link.post(`seats/${seat}/key`, "host")).key, name);
    items.push(
      menuItem(`new-key-${seat}`, t("invite.new_key", { name }), () =>
        confirmFirst(t("invite.new_key.ask", { name }), t("invite.new_key.yes"), issue),
      ),
    );
  }
  return items;
}

/** @param {Stage} stage @param {Connection} link @param {number} seat */
function ownItems(stage, link, seat) {
  const name = stage.nameOf(seat);
  const whose = (/** @type {string} */ label) => (stage.isYou(seat) ? label : `${name}: ${label}`);
  const question = stage.seats.length > 2 ? t("resign.ask.many") : t("resign.ask.two");
  return [
    menuItem("my-link", whose(t("invite.move")), () => openSeatLink(link.id, link.keys.get(seat) ?? "", name)),
    ...(stage.seats[seat].bot
      ? []
      : [menuItem("away", whose(t("away")), () => link.post(`seats/${seat}/bot`, seat, standIn()))]),
    menuItem("resign", whose(t("resign")), () =>
      confirmFirst(whose(question), t("resign"), () => link.post("resign", seat)),
    ),
  ];
}
