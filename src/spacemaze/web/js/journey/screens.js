// The journey's map, or one of its steps. The first page does without them, and fetches them through this module.

/** @import { AppScreen } from "../ui/page.js" */

import { readProgress } from "../games/progress.js";
import { ask } from "../net/host.js";
import { t } from "../text/words.js";
import { placeholder } from "../ui/page.js";
import { duelScreen, missionScreen } from "./briefings.js";
import { exerciseScreen } from "./exercises.js";
import { MapScreen } from "./map.js";

/** @param {string | undefined} id of a step @param {AbortSignal} signal @returns {Promise<AppScreen>} */
export async function journeyScreen(id, signal) {
  // That sends first whatever has just been earned.
  await readProgress();
  const journey = await ask("journey", {}, { signal });
  if (!id) return new MapScreen(journey, signal);
  const step = journey.steps.find((each) => each.id === id);
  if (!step) return { title: () => t("journey"), view: () => placeholder(t("not_found")) };
  if (step.kind === "lesson" || step.kind === "puzzle") return exerciseScreen(step, signal);
  return step.kind === "duel"
    ? duelScreen(step)
    : missionScreen(step, await ask("briefing", { mission: id }, { signal }));
}
