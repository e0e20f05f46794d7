// The table screen: the board among its panels. CSS decides where each goes.

/** @import { Child } from "../lib/dom.js" */
/** @import { Prompt } from "../stage/controls.js" */
/** @import { Stage } from "../stage/stage.js" */
/** @import { Control } from "../ui/button.js" */

import { logo, sign } from "../art/signs.js";
import { boardView } from "../board/board.js";
import { h } from "../lib/dom.js";
import { promptOf } from "../stage/prompts.js";
import { COLOURS } from "../text/dice.js";
import { t } from "../text/words.js";
import { button } from "../ui/button.js";
import { openMenu } from "../ui/menu.js";
import { decision } from "./decision.js";
import { hand } from "./hand.js";
import { legend } from "./legend.js";
import { logLines, openLog } from "./log.js";
import { players } from "./players.js";
import { pool } from "./pool.js";
import { round } from "./round.js";
import { openRules } from "./rulebook.js";

const TURNS_IN_THE_PANEL = 30;

/** @typedef {{unread: number, inPanel: boolean, showInPanel: () => unknown, open: () => unknown, view: () => Child}} ChatPanel */
/**
 * @typedef {object} Extras what a screen adds to the table
 * @property {Prompt | null} [prompt] in place of the game's own
 * @property {Child} [coach] a lesson's words, or a review, in place of the log
 * @property {Child} [banner]
 * @property {Child} [clock]
 * @property {Control[]} [tools]
 * @property {Control[]} [whileWaiting] offered while it is someone else's turn
 * @property {() => Child} [menu]
 * @property {ChatPanel} [chat]
 * @property {boolean[]} [connected]
 * @property {string[]} [goals]
 * @property {string} [look] a class for the whole screen
 */

/** @param {Stage} stage @param {Extras} extras */
export function tableView(stage, extras) {
  const prompt = promptOf(stage, extras.prompt, extras.whileWaiting);
  const { onCell, onAlien } = prompt;
  const onUfo = (/** @type {number} */ seat) => {
    const aboard = COLOURS.filter((colour) => stage.board.players[seat].aliens[colour] === "ufo").map(
      (colour) => seat + colour,
    );
    return onAlien?.(aboard[(aboard.indexOf(prompt.marks?.chosen ?? "") + 1) % aboard.length] ?? `${seat}g`);
  };
  const hooks = { own: stage.own, nameOf: stage.nameOf, onCell: (/** @type {string} */ cell) => onCell?.(cell), onUfo };
  const urgent = stage.actor !== null && !stage.playing;
  return h(
    "main.table",
    {
      class: extras.look ?? "",
      "data-phase": stage.result ? "over" : stage.board.phase,
      "data-busy": `${stage.busy}`,
      "data-acting": `${urgent && !stage.busy && stage.offers !== null}`,
    },
    h(
      "div.side.left",
      null,
      topBar(stage, extras),
      players(stage, extras.connected),
      extras.banner,
      extras.coach ?? logPanel(stage, extras),
      legend(),
    ),
    h("div.middle", null, boardView(prompt.board ?? stage.board, { ...prompt.marks, goals: extras.goals }, hooks)),
    h(
      "div.side.right",
      null,
      decision(prompt, { tools: extras.tools ?? [], clock: extras.clock, urgent, slow: stage.slow }),
      round(stage),
      pool(stage, prompt),
      hand(stage, prompt),
    ),
  );
}

/** @param {Stage} stage @param {Extras} extras */
function topBar(stage, extras) {
  return h(
    "nav.top",
    { "aria-label": t("menu") },
    h("a.home-link", { href: "#/", title: t("home") }, logo()),
    !stage.solo &&
      h(
        "span.narrow-only",
        null,
        extras.chat
          ? chatButton(extras.chat, () => extras.chat?.open())
          : button({ id: "log", label: t("log"), act: () => openLog(stage) }),
      ),
    button({
      id: "rules",
      look: "icon",
      name: t("rules"),
      label: "?",
      act: () => openRules(stage.edition, stage.board.players.length),
    }),
    button({ id: "menu", look: "icon", name: t("menu"), label: sign("menu"), act: () => openMenu(extras.menu) }),
  );
}

/** @param {ChatPanel} chat @param {() => unknown} open */
function chatButton({ unread }, open) {
  return button({ id: "chat", label: [t("chat"), unread > 0 && h("span.badge", null, unread)], act: open });
}

/** @param {Stage} stage @param {Extras} extras */
function logPanel(stage, { chat }) {
  if (chat?.inPanel) {
    const back = button({ id: "show-log", label: t("log"), act: () => (chat.inPanel = false) });
    return h(
      "section.log.panel",
      { "aria-labelledby": "log-title" },
      h("header", null, h("h2", { id: "log-title" }, t("chat")), back),
      chat.view(),
    );
  }
  const whole = button({ id: "whole-log", look: "quiet", label: t("log.whole"), act: () => openLog(stage) });
  return h(
    "section.log.panel",
    { "aria-labelledby": "log-title" },
    h(
      "header",
      null,
      h("h2", { id: "log-title" }, t("log")),
      whole,
      chat && chatButton(chat, () => chat.showInPanel()),
    ),
    logLines(stage, TURNS_IN_THE_PANEL),
  );
}
