// Plays an update out on a stage, entry by entry, at a pace that a person can follow.

/** @import { Board, Entry } from "protocol" */
/** @import { Stage, Update } from "./stage.js" */

import { animateTiles } from "../board/board.js";
import { redraw } from "../lib/dom.js";
import { pause } from "../lib/settings.js";
import { sound } from "../lib/sound.js";
import { sentence } from "../text/story.js";
import { announce, toast } from "../ui/messages.js";

/** How long each kind of entry stays in sight at normal speed, in ms. @type {Record<string, number>} */
const DWELL = { roll: 650, move: 600, skip: 650, play: 1500, end: 150, grab: 650, board: 900, discard: 700, notice: 0 };
const [STEP_DWELL, LONG_DWELL] = [380, 1800];
/** A player needs no time to take in their own click. @type {Record<string, number>} */
const OWN_DWELL = { move: 0, skip: 0, play: 250, end: 0, draw: 0, discard: 0, walk: 240, enter: 240 };
/** After a long absence, catching up matters more than watching. */
const MOST_TO_PLAY_OUT = 60;

/** The boards of older entries are fetched again if they are wanted. */
const BOARDS_KEPT = 120;

/** @param {Stage} stage @param {Update} update */
export async function playOut(stage, { keep, entries, board, hands, result }) {
  if (keep !== stage.story.length || entries.some((entry) => entry.kind !== "notice")) {
    stage.choice = {};
    stage.advice = null;
    stage.recalled = null;
  }
  stage.story = stage.story.slice(0, keep);
  stage.hands = hands;
  for (const entry of entries) {
    stage.story.push({ ...entry });
    delete stage.story.at(-BOARDS_KEPT)?.board;
    const worthWatching = stage.backlog-- <= MOST_TO_PLAY_OUT && !stage.gone && !stage.hurrying && !document.hidden;
    if (entry.board && worthWatching) await act(stage, entry, entry.board);
    else if (entry.kind === "notice" && keep > 0) toast(sentence(stage, entry));
  }
  stage.setBoard(board);
  stage.result = result ?? null;
}

/** @param {Stage} stage @param {Entry} entry @param {Board} after */
async function act(stage, entry, after) {
  const own = stage.actor === entry.seat && entry.kind !== "roll" && !stage.demonstrating;
  stage.playing = own ? null : entry;
  stage.setBoard(after);
  announce(sentence(stage, entry));
  await present(stage, entry, own);
}

/** Draws the board that an entry leaves, and dwells on it. @param {Stage} stage @param {Entry} entry @param {boolean} own */
export async function present(stage, entry, own) {
  sound(entry.kind);
  redraw();
  // The player has already seen their own card's movement, in its preview.
  if (entry.kind === "play" && !own) animateTiles(entry);
  const dwell = (own ? OWN_DWELL[entry.kind] : undefined) ?? DWELL[entry.kind] ?? STEP_DWELL;
  const ms = pause(entry.sent_home || (entry.waits && !own) ? LONG_DWELL : dwell);
  if (!ms) return;
  await new Promise((resolve) => {
    stage.wake = () => resolve(null);
    setTimeout(resolve, ms);
  });
}
