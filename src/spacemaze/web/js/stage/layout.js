// The table screen: the board among its panels. CSS decides where each goes.

/** @import { Child } from "../lib/dom.js" */
/** @import { Control, Prompt } from "../types.js" */
/** @import { Chat } from "../live/chat.js" */
/** @import { Stage } from "./stage.js" */

import { COLOURS, logo, sign } from "../art/signs.js";
import { boardView } from "../board/board.js";
import { andRedraw, focus, h } from "../lib/dom.js";
import { dialogIsOpen, openDialog } from "../lib/overlays.js";
import { settings } from "../lib/settings.js";
import { t } from "../lib/words.js";
import { button, decision } from "../panels/decision.js";
import { hand } from "../panels/hand.js";
import { legend } from "../panels/legend.js";
import { logLines } from "../panels/log.js";
import { players } from "../panels/players.js";
import { pool } from "../panels/pool.js";
import { round } from "../panels/round.js";
import { openMenu } from "../screens/menu.js";
import { openRules } from "../screens/rules.js";
import { nothingLeft } from "./moving.js";
import { promptOf } from "./prompts.js";

const TURNS_IN_THE_PANEL = 30;

/**
 * @typedef {object} Extras what a screen adds to the table
 * @property {Prompt | null} [prompt] in place of the game's own
 * @property {Child} [coach] a lesson's words, or a review, in place of the log
 * @property {Child} [banner]
 * @property {Child} [clock]
 * @property {Control[]} [tools]
 * @property {() => Child} [menu]
 * @property {Chat} [chat]
 * @property {boolean[]} [connected]
 * @property {string[]} [goals]
 * @property {string} [look] a class for the whole screen
 */

/** @param {Stage} stage @param {Extras} extras */
export function tableView(stage, extras) {
  const prompt = promptOf(stage, extras.prompt);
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
      "data-acting": `${urgent && !stage.busy && stage.offers !== null}`,
      after: (/** @type {Element} */ element) => afterDrawing(stage, element),
    },
    h(
      "div.side.left",
      null,
      topBar(stage, extras),
      players(stage, extras.connected),
      extras.coach ?? logPanel(stage, extras),
      legend(),
    ),
    h(
      "div.middle",
      null,
      extras.banner,
      boardView(prompt.board ?? stage.board, { ...prompt.marks, goals: extras.goals }, hooks),
    ),
    h(
      "div.side.right",
      null,
      decision(prompt, { tools: extras.tools ?? [], clock: extras.clock, urgent }),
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
    button({ id: "rules", look: "icon", name: t("rules"), label: "?", act: () => openRules(stage.edition) }),
    button({ id: "menu", look: "icon", name: t("menu"), label: sign("menu"), act: () => openMenu(extras.menu) }),
  );
}

/** @param {Chat} chat @param {() => unknown} open */
function chatButton({ unread }, open) {
  return button({ id: "chat", label: [t("chat"), unread > 0 && h("span.badge", null, unread)], act: open });
}

/** @param {Stage} stage */
export function openLog(stage) {
  openDialog(
    "whole-log",
    () => t("log"),
    () => logLines(stage),
  );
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
      chat && chatButton(chat, () => (chat.inPanel = true)),
    ),
    logLines(stage, TURNS_IN_THE_PANEL),
  );
}

let usingKeys = false;
addEventListener("keydown", () => (usingKeys = true), true);
addEventListener("pointerdown", () => (usingKeys = false), true);

/** @param {Stage} stage @param {Element} table */
function afterDrawing(stage, table) {
  // A button that has done its work is gone, and a keyboard must not be left nowhere.
  if (usingKeys && !dialogIsOpen() && !table.contains(document.activeElement)) focus(".decision");
  const { offers } = stage;
  const idle = offers && stage.board.phase === "steps" && stage.actor !== null && !stage.busy && nothingLeft(offers);
  if (idle && settings.autoEnd && !stage.solo && stage.endedFor !== offers) {
    stage.endedFor = offers;
    andRedraw(() => stage.play(["end"]));
  }
}
