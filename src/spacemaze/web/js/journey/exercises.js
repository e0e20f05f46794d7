// A lesson or a puzzle as a step of the journey: it leads on along the map.

/** @import { MapStep } from "protocol" */
/** @import { Coaching } from "../study/exercise.js" */

import { onTheMap, onwardControl } from "../games/journey.js";
import { LessonScreen } from "../study/lessons.js";
import { PuzzleScreen } from "../study/puzzles.js";
import { stepTitle } from "../text/journey.js";
import { t } from "../text/words.js";
import { signed } from "../ui/button.js";

/** @param {MapStep} step @param {Coaching} coaching @returns {Coaching} */
function alongTheMap(step, coaching) {
  const toMap = { id: "map", ...signed("map", t("journey.to_map")), act: () => (location.hash = onTheMap()) };
  return {
    ...coaching,
    heading: `${t(`step.${step.kind}`)}: ${stepTitle(step)}`,
    next: onwardControl(step.onward),
    more: coaching.more?.map((control) => (control.id === "all" ? toMap : control)),
  };
}

/** @param {MapStep} step @param {AbortSignal} signal */
export function exerciseScreen(step, signal) {
  const screen = step.kind === "lesson" ? new LessonScreen(step.id, signal) : new PuzzleScreen(step.id, signal);
  screen.adapt = (coaching) => alongTheMap(step, coaching);
  return screen;
}
