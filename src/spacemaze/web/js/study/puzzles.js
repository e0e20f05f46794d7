// Puzzles: deliver the artifact with the dice that are left. Any way that does it is right.

/** @import { Setting } from "./exercise.js" */

import { sign } from "../art/signs.js";
import { andRedraw, h } from "../lib/dom.js";
import { readJson } from "../lib/files.js";
import { why } from "../text/reasons.js";
import { t } from "../text/words.js";
import { signed } from "../ui/button.js";
import { heading, notice, page } from "../ui/page.js";
import { doneOf, Exercise, markDone } from "./exercise.js";

/** @typedef {Setting & {grade: number, solution: string[]}} Puzzle */

/** @returns {Promise<Puzzle[]>} */
const readPuzzles = async () => (await readJson("puzzles.json")).puzzles;

export class PuzzleList {
  constructor() {
    /** @type {Puzzle[]} */
    this.puzzles = [];
    this.failure = "";
    const read = () =>
      readPuzzles().then(
        (puzzles) => (this.puzzles = puzzles),
        (error) => (this.failure = why(error)),
      );
    queueMicrotask(() => andRedraw(read));
  }

  title = () => t("door_to.puzzles");

  view() {
    const { puzzles } = this;
    if (!puzzles.length) return notice(this.failure);
    const done = doneOf("puzzles");
    const item = (/** @type {Puzzle} */ puzzle) => {
      const n = puzzles.indexOf(puzzle) + 1;
      const solved = done.includes(puzzle.id);
      const label = solved ? t("puzzles.number.solved", { n }) : t("puzzles.number", { n });
      return h(
        "li",
        null,
        h(
          "a.button",
          { href: `#/puzzles/${puzzle.id}`, class: { solved }, "aria-label": label },
          n,
          solved && sign("tick"),
        ),
      );
    };
    const grades = [...new Set(puzzles.map(({ grade }) => grade))];
    return page(
      "puzzles",
      heading(t("door_to.puzzles")),
      h("p", null, t("puzzles.task"), " ", t("puzzles.rivals")),
      h(
        "p.quiet",
        null,
        t("puzzles.progress", { n: puzzles.filter(({ id }) => done.includes(id)).length, total: puzzles.length }),
      ),
      grades.map((grade) =>
        h(
          "section",
          null,
          h("h2", null, t(`grade.${grade}`)),
          h("ol.puzzle-grid", null, puzzles.filter((puzzle) => puzzle.grade === grade).map(item)),
        ),
      ),
    );
  }
}

export class PuzzleScreen extends Exercise {
  /** @param {string} id */
  constructor(id) {
    super(async () => {
      this.puzzles = await readPuzzles();
      return this.puzzles.find((puzzle) => puzzle.id === id);
    });
    this.id = id;
    /** @type {Puzzle[]} */
    this.puzzles = [];
    this.shown = false;
  }

  title = () => t("door_to.puzzles");

  get delivered() {
    return Boolean(this.sandbox?.stage?.story.some(({ kind }) => kind === "board"));
  }

  noteProgress() {
    if (this.delivered && !this.shown) markDone("puzzles", this.id);
  }

  /** Plays the solution out from the start. A puzzle that was shown is not counted as solved. @param {Puzzle} puzzle */
  showSolution({ solution }) {
    const { sandbox } = this;
    return sandbox?.stage?.send(async () => {
      this.shown = true;
      await sandbox.restart();
      await sandbox.demonstrate(solution);
    });
  }

  view() {
    const stage = this.sandbox?.stage;
    if (!stage) return notice(this.failure);
    const index = this.puzzles.findIndex(({ id }) => id === this.id);
    const puzzle = this.puzzles[index];
    const following = this.puzzles[index + 1];
    return this.show({
      heading: `${t("puzzles.number", { n: index + 1 })} · ${t(`grade.${puzzle.grade}`)}`,
      words: `${t("puzzles.task")} ${t("puzzles.rivals")}`,
      done: this.delivered,
      praise: this.shown ? t("puzzles.shown") : t("puzzles.solved"),
      next: {
        id: "next",
        label: following ? t("puzzles.next") : t("puzzles.all"),
        act: () => (location.hash = `#/puzzles/${following?.id ?? ""}`),
      },
      more: [
        { id: "solution", ...signed("hint", t("puzzles.solution")), act: () => this.showSolution(puzzle) },
        { id: "all", ...signed("list", t("puzzles.all")), act: () => (location.hash = "#/puzzles") },
      ],
    });
  }
}
