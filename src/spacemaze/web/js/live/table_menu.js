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
import { newLinkControl, openBigScreen, openInvitation, reissuable } from "./links.js";
import { missionItems } from "./mission.js";

/** @param {Stage} stage @param {Connection} link */
export function tableMenu(stage, link) {
  const { id } = link;
  const state = /** @type {State} */ (link.state);
  const moment = stage.story.filter(({ kind }) => kind !== "remark").length;
  const { own } = stage;
  return [
    menuItem("menu-log", t("log"), () => openLog(stage)),
    h("a.button", { href: `#/replay/${id}/${moment}` }, t("replay")),
    !link.isSolo && menuItem("big-screen", t("big"), () => openBigScreen(id)),
    about.online && !link.isSolo && linkItems(link, state),
    state.mission && own !== null && missionItems(state.mission, id),
    state.result
      ? menuItem("download", t("games.download"), () => downloadGame(id))
      : own !== null && !state.mission && !state.seats[own].resigned && leavingItems(stage, link, state, own),
  ];
}

/** @param {Connection} link @param {State} state */
function linkItems(link, state) {
  const { id, result } = state;
  const watchers = link.presence?.watchers ?? 0;
  const newLinks = reissuable(state).map((seat) => newLinkControl(link, seat));
  return [
    menuItem("watch", watchers ? t("invite.watchers", { n: watchers }) : t("invite.watch"), () => openInvitation(id)),
    !result && link.mine.length > 0 && menuItem("my-link", t("invite.move"), () => openPlayer(id)),
    newLinks.map((control) => menuItem(control.id, control.label, control.act)),
  ];
}

/** @param {Stage} stage @param {Connection} link @param {State} state @param {number} seat */
function leavingItems(stage, link, { seats, rated, if_one_resigns }, seat) {
  const whose = (/** @type {string} */ label) => (stage.isYou(seat) ? label : `${stage.nameOf(seat)}: ${label}`);
  const resign = (/** @type {string} */ preface = "") => {
    const cost = rated && if_one_resigns !== "stopped" ? t("resign.rated") : "";
    const question = [preface, t(`resign.ask.${if_one_resigns}`), cost].join(" ").trim();
    confirmFirst(whose(question), t("resign"), () => link.change("resign", {}, seat));
  };
  const standAside = () => (rated ? resign(t("away.rated")) : link.change("give_to_bot", { seat }, seat));
  return [
    !seats[seat].bot && !link.isSolo && menuItem("away", whose(t("away")), standAside),
    menuItem("resign", whose(t("resign")), resign),
  ];
}
