// The first lesson, for a guest who waits at a table. The table is still followed, so its game takes over when it begins.

/** @import { Coaching } from "../study/exercise.js" */

import { LessonScreen } from "../study/lessons.js";
import { t } from "../text/words.js";
import { signed } from "../ui/button.js";

export class FirstLesson extends LessonScreen {
  /** @param {() => unknown} leave @param {AbortSignal} signal */
  constructor(leave, signal) {
    super(1, signal);
    this.leave = leave;
  }

  /** @param {Coaching} coaching */
  show(coaching) {
    const [label, act] = [t("lobby.back"), this.leave];
    return super.show({
      ...coaching,
      next: { id: "next", label, act },
      more: [{ id: "back", ...signed("close", label), act }],
    });
  }
}
