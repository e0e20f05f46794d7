// The table screen: the board among its panels. CSS decides where each goes.

/** @import { MissionState } from "protocol" */
/** @import { Marks } from "../board/marks.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Prompt } from "../stage/controls.js" */
/** @import { Waiting } from "../stage/prompts.js" */
/** @import { Stage } from "../stage/stage.js" */
/** @import { Control } from "../ui/button.js" */

import { logo, sign } from "../art/signs.js";
import { boardView } from "../board/board.js";
import { h } from "../lib/dom.js";
import { promptOf } from "../stage/prompts.js";
import { cardText } from "../text/cards.js";
import { COLOURS } from "../text/dice.js";
import { editionName } from "../text/editions.js";
import { missionTitle } from "../text/journey.js";
import { t } from "../text/words.js";
import { button } from "../ui/button.js";
import { menuItem, openMenu } from "../ui/menu.js";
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
 * @property {Child} [coach] a lesson's words, or a review
 * @property {Child} [banner]
 * @property {Child} [talk] a rival's line
 * @property {MissionState} [mission]
 * @property {Child} [clock]
 * @property {Control[]} [tools]
 * @property {Waiting} [whileWaiting] said and offered while it is someone else's turn
 * @property {() => Child} [menu]
 * @property {boolean} [solo] whether one person plays, against bots
 * @property {ChatPanel} [chat]
 * @property {boolean[]} [connected]
 * @property {string[]} [goals]
 * @property {Marks["arrows"]} [arrows] where the prompt draws none
 * @property {number | null} [team] the one that is pressed, where there are no ranges to show
 * @property {boolean} [edited] whether the edition has a built-in one's name, and other rules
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
  const hooks = { nameOf: stage.nameOf, onCell: (/** @type {string} */ cell) => onCell?.(cell), onUfo };
  const urgent = stage.actor !== null && !stage.playing;
  const edition = extras.mission
    ? missionTitle(extras.mission.id)
    : editionName(stage.edition.name, Boolean(extras.edited));
  const { inspectedSeat, advice } = stage.selection;
  const team = inspectedSeat ?? extras.team ?? null;
  // What the chosen card does is told until the board shows it.
  const card = !prompt.board && stage.hands.mayShow(stage.board.turn) && prompt.cards?.chosen;
  const about = card && cardText(stage.edition.cards[card]);
  const moving = stage.board.phase === "steps" && prompt.options && team === null;
  return h(
    "main.table",
    {
      class: {
        [extras.look ?? ""]: extras.look,
        moving,
        cardless: stage.driver.cardless,
        aiming: prompt.cards?.chosen,
        advised: advice && inspectedSeat === null,
      },
      "data-seats": stage.board.players.length,
      // Where people have screens of their own, each team has the same colour on all of them.
      "data-own":
        stage.seats.every(({ name }, seat) => name === undefined || stage.mine.includes(seat)) && stage.mine[0],
      "data-phase": stage.result ? "over" : stage.board.phase,
      "data-busy": `${stage.busy}`,
      "data-acting": `${urgent && !stage.busy && stage.offers !== null}`,
    },
    h(
      "div.side.left",
      null,
      topBar(stage, extras, edition),
      players(stage, team, extras.connected),
      extras.banner,
      extras.talk,
      extras.coach,
      !stage.solo && logPanel(stage, extras),
      legend(),
    ),
    h(
      "div.middle",
      null,
      boardView(
        prompt.board ?? stage.board,
        { arrows: extras.arrows, ...prompt.marks, team, goals: extras.goals },
        hooks,
      ),
    ),
    h(
      "div.side.right",
      null,
      decision(prompt, { about, tools: extras.tools ?? [], clock: extras.clock, urgent, slow: stage.slow }),
      round(stage, edition, extras.mission?.rounds),
      pool(stage, prompt),
      hand(stage, prompt),
    ),
  );
}

/** @param {Stage} stage @param {Extras} extras @param {string} edition */
function topBar(stage, { chat, menu, look, solo }, edition) {
  const rules = () => openRules(stage.edition, stage.board.players.length, edition, headStarts(stage));
  const items = () => [menuItem("menu-rules", t("rules"), rules), menu?.()];
  return h(
    "nav.top",
    { "aria-label": t("menu") },
    h("a.home-link", { href: "#/", title: t("home") }, logo()),
    h(
      "span.narrow-only",
      null,
      chat && chatButton(chat, sign("chat"), () => chat.open(), "icon"),
      look === "replay" &&
        button({ id: "log", look: "icon", name: t("log"), label: sign("list"), act: () => openLog(stage) }),
    ),
    button({ id: "rules", look: "icon wide-only", name: t("rules"), label: "?", act: rules }),
    button({
      id: "menu",
      look: "icon",
      name: t("menu"),
      label: sign("menu"),
      act: () => openMenu(items, solo || stage.solo),
    }),
  );
}

/** @param {Stage} stage */
const headStarts = (stage) =>
  stage.headStart.map((n, seat) => n > 0 && h("p", null, t("rules.head_start", { name: stage.nameOf(seat), n })));

/** @param {ChatPanel} chat @param {Child} label @param {() => unknown} act @param {string} [look] */
function chatButton({ unread }, label, act, look) {
  const name = unread ? `${t("chat")} ${unread}` : t("chat");
  return button({ id: "chat", look, name, label: [label, unread > 0 && h("span.badge", null, unread)], act });
}

/** @param {Stage} stage @param {Extras} extras */
function logPanel(stage, { chat, coach }) {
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
    // A review takes some of its height, and a new list scrolls to its end again.
    { key: coach ? "short" : "tall", "aria-labelledby": "log-title" },
    h(
      "header",
      null,
      h("h2", { id: "log-title" }, t("log")),
      whole,
      chat && chatButton(chat, t("chat"), () => chat.showInPanel()),
    ),
    logLines(stage, TURNS_IN_THE_PANEL),
  );
}
