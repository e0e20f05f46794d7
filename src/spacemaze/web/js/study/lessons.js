// Two courses of tiny lessons on the real board: the basics, and tactics.

/** @import { Task } from "protocol" */
/** @import { Setting } from "./exercise.js" */

import { sign } from "../art/signs.js";
import { playAgainst } from "../games/entering.js";
import { earn, progress } from "../games/progress.js";
import { h } from "../lib/dom.js";
import { readJson } from "../lib/files.js";
import { t } from "../text/words.js";
import { signed } from "../ui/button.js";
import { heading, page, placeholder } from "../ui/page.js";
import { Exercise } from "./exercise.js";
import { ExerciseList } from "./exercise_list.js";

/** @typedef {Setting & {course: string, tasks: Task[]}} Lesson */

/** @returns {Promise<Lesson[]>} */
const readLessons = async () => (await readJson("lessons.json")).lessons;

/** @extends {ExerciseList<Lesson>} */
export class LessonList extends ExerciseList {
  constructor() {
    super(readLessons);
  }

  title = () => t("door_to.learn");

  view() {
    const lessons = this.all;
    if (!lessons.length) return placeholder(this.failure);
    const done = progress.lessons;
    const address = (/** @type {Lesson} */ lesson) => `#/learn/${lessons.indexOf(lesson) + 1}`;
    const last = lessons.findIndex(({ id }) => id === done.at(-1));
    const next = [...lessons.slice(last + 1), ...lessons].find(({ id }) => !done.includes(id));
    const item = (/** @type {Lesson} */ lesson) => {
      const solved = done.includes(lesson.id);
      return h(
        "li",
        null,
        h(
          "a.button",
          { href: address(lesson), class: { solved } },
          solved && sign("tick"),
          t(`lesson.${lesson.id}`),
          solved && h("span.unseen", null, t("lessons.done")),
        ),
      );
    };
    const course = (/** @type {string} */ name) =>
      h(
        "section",
        null,
        h("h2", null, t(`lessons.course.${name}`)),
        h("ol.lesson-grid", null, lessons.filter((lesson) => lesson.course === name).map(item)),
      );
    return page(
      "lessons",
      heading(t("door_to.learn")),
      next &&
        h(
          "a.button.main",
          { href: address(next), "data-id": "go-on" },
          t("lessons.go_on", { title: t(`lesson.${next.id}`) }),
        ),
      [...new Set(lessons.map((lesson) => lesson.course))].map(course),
    );
  }
}

export class LessonScreen extends Exercise {
  /** @param {number | string} which its number from 1, through both courses, or its id @param {AbortSignal} signal */
  constructor(which, signal) {
    super(async () => {
      this.lessons = await readLessons();
      this.number = this.lessons.findIndex(({ id }, index) => id === which || index + 1 === which) + 1;
      return this.lessons[this.number - 1];
    }, signal);
    this.number = 0;
    /** @type {Lesson[]} */
    this.lessons = [];
  }

  title = () => t("door_to.learn");

  noteProgress() {
    const { id, tasks } = this.lessons[this.number - 1];
    if (this.sandbox?.progress.task === tasks.length) earn("finish_lesson", { lesson: id });
  }

  view() {
    if (!this.sandbox) return placeholder(this.failure);
    const lesson = this.lessons[this.number - 1];
    const { id, tasks } = lesson;
    const course = this.lessons.filter((other) => other.course === lesson.course);
    const { task, end_first, astray } = this.sandbox.progress;
    const [done, last] = [task === tasks.length, lesson === course.at(-1)];
    const told = end_first ? t("lessons.end_first") : t(`lesson.${id}.${done ? "done" : task + 1}`);
    const goOn = () => (location.hash = `#/learn/${this.number + 1}`);
    return this.show({
      heading: t("lessons.heading", { n: course.indexOf(lesson) + 1, total: course.length, title: t(`lesson.${id}`) }),
      words: astray ? h("b", null, t("lessons.astray")) : told,
      done,
      praise: last ? t(`lessons.finished.${lesson.course}`) : t("lessons.praise"),
      next: last
        ? { id: "next", label: t("lessons.play"), act: () => playAgainst() }
        : { id: "next", label: t("lessons.next"), act: goOn },
      more: [{ id: "all", ...signed("list", t("lessons.all")), act: () => (location.hash = "#/learn") }],
      goals: end_first ? [] : tasks[task]?.cells,
      asks: end_first ? "end" : tasks[task]?.asks,
    });
  }
}
