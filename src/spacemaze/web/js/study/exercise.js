// What lessons and puzzles share: a prepared position, and a coach beside the board.

/** @import { Task } from "protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Prompt } from "../stage/controls.js" */
/** @import { Control } from "../ui/button.js" */
/** @import { SeatView } from "./sandbox.js" */

import { readProgress } from "../games/progress.js";
import { andRedraw, h } from "../lib/dom.js";
import { about } from "../net/host.js";
import { scrolling } from "../panels/scrolling.js";
import { tableView } from "../panels/table.js";
import { why } from "../text/reasons.js";
import { t } from "../text/words.js";
import { button, signed } from "../ui/button.js";
import { placeholder } from "../ui/page.js";
import { onTableKey } from "../ui/shortcuts.js";
import { Sandbox } from "./sandbox.js";

/** @typedef {{id: string, view: SeatView, draws?: string[], tasks?: Task[]}} Setting */
/**
 * @typedef {{heading: string, words: Child, done: boolean, praise: string, next: Control, more?: Control[], goals?: string[],
 *   asks?: string, stuck?: Prompt | null}} Coaching
 */

export class Exercise {
  /** @param {() => Promise<Setting | undefined>} find @param {AbortSignal} signal */
  constructor(find, signal) {
    this.signal = signal;
    /** @type {Sandbox | null} */
    this.sandbox = null;
    this.failure = "";
    /** For a screen that holds the exercise, to say where it leads. @type {(coaching: Coaching) => Coaching} */
    this.adapt = (coaching) => coaching;
    this.onKey = onTableKey;
    queueMicrotask(() => andRedraw(() => this.load(find)));
  }

  /** @param {() => Promise<Setting | undefined>} find */
  async load(find) {
    try {
      // Where storage is blocked there is no progress, but the board still works.
      const [setting] = await Promise.all([find(), readProgress().catch(() => {})]);
      if (!setting) {
        this.failure = t("not_found");
        return;
      }
      const { view } = setting;
      const seats = view.players.map((_, seat) => (seat === view.seat ? { name: t("you") } : {}));
      const sandbox = new Sandbox(about.editions[view.edition], view, seats, this.signal, setting);
      await sandbox.restart();
      sandbox.onChange = () => this.noteProgress();
      this.sandbox = sandbox;
    } catch (error) {
      this.failure = why(error);
    }
  }

  /** Tells the host what the last click has earned. */
  noteProgress() {}

  /** @param {Coaching} coaching */
  show(coaching) {
    const { heading, words, done, praise, next, more = [], goals, asks, stuck } = this.adapt(coaching);
    const { sandbox } = this;
    if (!sandbox?.stage) return placeholder(this.failure);
    const { stage } = sandbox;
    const again = { id: "again", ...signed("again", t("again")), act: () => stage.send(() => sandbox.restart()) };

    const coach = h(
      "section.coach.panel",
      { class: { done }, "aria-labelledby": "coach-title" },
      h("h2", { id: "coach-title" }, heading),
      scrolling("p", { "aria-live": "polite" }, words),
      h("div.row", null, [again, ...more].map(button)),
    );
    const prompt = done
      ? { title: h("b", null, praise), buttons: [{ ...next, look: "main" }] }
      : (stuck ?? sandbox.spentPrompt(t("spent")));
    return tableView(stage, {
      look: asks && !done ? `exercise asks-${asks}` : "exercise",
      coach,
      prompt,
      goals: done ? [] : goals,
    });
  }
}
