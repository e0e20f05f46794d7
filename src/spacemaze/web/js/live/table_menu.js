// What the menu offers at a table: the log, links, standing aside and resigning.

/** @import { State } from "protocol" */
/** @import { Stage } from "../stage/stage.js" */
/** @import { Connection } from "./connection.js" */

import { h } from "../lib/dom.js";
import { about } from "../net/host.js";
import { downloadGame } from "../net/links.js";
import { openLog } from "../panels/log.js";
import { t } from "../text/words.js";
import { confirmFirst } from "../ui/dialogs.js";
import { menuItem } from "../ui/menu.js";
import { openPlayer } from "../ui/player.js";
import { openInvitation, openSeatLink } from "./links.js";

/** @param {Stage} stage @param {Connection} link */
export function tableMenu(stage, link) {
  const { id } = link;
  const { seats, host, result, options } = /** @type {State} */ (link.state);
  const own = stage.own;
  const watchers = link.presence?.watchers ?? 0;
  const items = [
    menuItem("menu-log", t("log"), () => openLog(stage)),
    h(
      "a.button",
      { href: `#/replay/${id}/${stage.story.filter(({ kind }) => kind !== "notice").length}` },
      t("replay"),
    ),
    about.online &&
      menuItem("watch", watchers ? t("invite.watchers", { n: watchers }) : t("invite.watch"), () => openInvitation(id)),
  ];
  if (result) return [...items, menuItem("download", t("games.download"), () => downloadGame(id))];
  if (own !== null && !seats[own].resigned) items.push(...ownItems(stage, link, own));
  for (const seat of about.online && (link.mine.length > 1 || host)
    ? link.mine.filter((held) => link.keys.get(held))
    : []) {
    const name = stage.nameOf(seat);
    items.push(
      menuItem(`forget-${seat}`, t("seat.forget", { name }), () =>
        confirmFirst(t("seat.forget.ask", { name }), t("games.forget"), () => link.leaveSeat(seat)),
      ),
    );
  }
  const others = seats.flatMap(({ name, resigned }, seat) =>
    host && !options.listed && name !== undefined && !resigned && !link.keys.has(seat) ? seat : [],
  );
  for (const seat of others) {
    const name = stage.nameOf(seat);
    const issue = async () => openSeatLink(id, (await link.change("replace_key", { seat }, "host")).key, name);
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
    about.online &&
      menuItem("my-link", whose(t("invite.move")), () =>
        link.state?.player_seat === seat ? openPlayer(link.id) : openSeatLink(link.id, link.keys.get(seat) ?? "", name),
      ),
    ...(stage.seats[seat].bot
      ? []
      : [menuItem("away", whose(t("away")), () => link.change("give_to_bot", { seat }, seat))]),
    menuItem("resign", whose(t("resign")), () =>
      confirmFirst(whose(question), t("resign"), () => link.change("resign", {}, seat)),
    ),
  ];
}
