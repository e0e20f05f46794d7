// The screens for learning and looking back. The first page does without them, and fetches them through this module.

/** @import { AppScreen } from "../ui/page.js" */

import { DailyScreen } from "./daily.js";
import { LessonList, LessonScreen } from "./lessons.js";
import { PuzzleList, PuzzleScreen } from "./puzzles.js";
import { ReplayScreen } from "./replay.js";

/** @param {(string | undefined)[]} address @param {AbortSignal} signal @returns {AppScreen} */
export function studyScreen([name, id, more], signal) {
  if (name === "replay" && id) return new ReplayScreen(id, more, signal);
  if (name === "learn") return id ? new LessonScreen(Number(id), signal) : new LessonList();
  if (name === "daily") return new DailyScreen(signal);
  return id ? new PuzzleScreen(id, signal) : new PuzzleList();
}
