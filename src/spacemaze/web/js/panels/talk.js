// What a rival says. It stands by the players' panels, and never over the board.

/** @import { Cue } from "../stage/reactions.js" */
/** @import { Stage } from "../stage/stage.js" */

import { rivalPortrait } from "../art/rivals.js";
import { h } from "../lib/dom.js";
import { settings } from "../lib/settings.js";
import { lineAtTheEnd, lineNow } from "../stage/reactions.js";
import { has, t } from "../text/words.js";

/** A message may hold several lines, with a bar between them. Each game has its own, by its id.
 * @param {Stage} stage @param {string} table @param {Cue | null} cue */
function spoken({ seats, mine, nameOf }, table, cue) {
  if (!cue || !settings.talk || !mine.length) return null;
  const { bot = "" } = seats[cue.seat];
  const key = `talk.${bot}.${cue.occasion}`;
  if (!has(key)) return null;
  const lines = t(key).split("|");
  return { bot, key, words: [h("b", null, `${nameOf(cue.seat)}: `), lines[table.charCodeAt(0) % lines.length]] };
}

/** @param {Stage} stage @param {string} table */
export function talkView(stage, table) {
  const line = !stage.result && stage.playback.board.phase !== "over" && spoken(stage, table, lineNow(stage));
  return line && h("p.talk", { key: line.key, role: "status" }, line.words);
}

/** Nobody gloats over a resignation. @param {Stage} stage @param {string} table
 * @param {boolean} [heldOut] whether the player has won with no winner on the board */
export function lastWord(stage, table, heldOut = false) {
  const cue = lineAtTheEnd(stage, heldOut ? stage.mine[0] : stage.playback.board.winner);
  const line = spoken(stage, table, cue);
  const mood = cue?.occasion === "wins" ? "glad" : "startled";
  return line && h("div.last-word", null, rivalPortrait(line.bot, mood), h("p.talk", null, line.words));
}
