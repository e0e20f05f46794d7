// The first lesson, for a guest who waits at a table. The table is still followed, so its game takes over when it begins.

import { LessonScreen } from "../study/lessons.js";
import { t } from "../text/words.js";
import { signed } from "../ui/button.js";

/** @param {() => unknown} act that leaves it @param {AbortSignal} signal */
export function firstLesson(act, signal) {
  const lesson = new LessonScreen(1, signal);
  lesson.adapt = (coaching) => {
    const label = t("lobby.back");
    return { ...coaching, next: { id: "next", label, act }, more: [{ id: "back", ...signed("close", label), act }] };
  };
  return lesson;
}
