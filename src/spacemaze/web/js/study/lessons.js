// The tutorial: tiny lessons on the real board.

/** @import { Stage } from "../stage/stage.js" */
/** @import { Setting } from "./exercise.js" */

import { h } from "../lib/dom.js";
import { readJson } from "../lib/files.js";
import { t } from "../text/words.js";
import { signed } from "../ui/button.js";
import { notice } from "../ui/page.js";
import { Exercise, markDone } from "./exercise.js";

/**
 * A task is done once the story has an entry like `entry`, or while the passage at `gap` is open to `colour`.
 * @typedef {{entry?: Record<string, string>, gap?: string, colour?: string, cells?: string[]}} Task
 * @typedef {Setting & {tasks: Task[]}} Lesson
 */

export class LessonScreen extends Exercise {
  /** @param {number} number from 1 */
  constructor(number) {
    super(async () => {
      this.lessons = (await readJson("lessons.json")).lessons;
      return this.lessons[number - 1];
    });
    this.number = number;
    /** @type {Lesson[]} */
    this.lessons = [];
  }

  title = () => t("door_to.learn");

  noteProgress() {
    const { id, tasks } = this.lessons[this.number - 1];
    const stage = this.sandbox?.stage;
    if (stage && tasks.every((task) => isDone(stage, task))) markDone("lessons", id);
  }

  view() {
    const stage = this.sandbox?.stage;
    if (!stage) return notice(this.failure);
    const { number, lessons } = this;
    const { id, tasks } = lessons[number - 1];
    const todo = tasks.findIndex((task) => !isDone(stage, task));
    const done = todo < 0;
    // Each task takes one click.
    const astray = !done && !stage.busy && (this.sandbox?.clicks.length ?? 0) > todo;
    const last = number === lessons.length;
    const goOn = () => (location.hash = last ? "#/" : `#/learn/${number + 1}`);
    return this.show({
      heading: t("lessons.heading", { n: number, total: lessons.length, title: t(`lesson.${id}`) }),
      words: [t(`lesson.${id}.${done ? "done" : todo + 1}`), astray && [" ", h("b", null, t("lessons.astray"))]],
      done,
      praise: last ? t("lessons.finished") : t("lessons.praise"),
      next: { id: "next", label: last ? t("lessons.play") : t("lessons.next"), act: goOn },
      more: done || last ? [] : [{ id: "skip-lesson", ...signed("skip", t("lessons.skip")), act: goOn }],
      goals: tasks[todo]?.cells,
      asks: tasks[todo]?.entry?.kind ?? "play",
    });
  }
}

/** @param {Stage} stage @param {Task} task */
function isDone({ story, board }, { entry, gap, colour }) {
  if (!entry) return (board.passages[gap ?? ""] ?? "").includes(colour ?? "");
  return story.some((told) => Object.entries(entry).every(([key, value]) => /** @type {any} */ (told)[key] === value));
}
