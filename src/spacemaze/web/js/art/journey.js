// The pictures of the journey's steps, and stars.

/** @import { Step } from "protocol" */

import { h } from "../lib/dom.js";
import { t } from "../text/words.js";
import { rivalPortrait } from "./rivals.js";
import { sign } from "./signs.js";

const SIGNS = { lesson: "learn", puzzle: "puzzles", mission: "mission" };

/** @param {Step} step */
export const stepBadge = ({ id, kind }) =>
  h(`span.step-badge.${kind}`, null, kind === "duel" ? rivalPortrait(id) : sign(SIGNS[kind]));

/** @param {boolean} earned */
export const star = (earned) => h("span.star", { class: { earned } }, sign("star"));

/** @param {boolean[]} stars whether each is earned */
export const starRow = (stars) =>
  h(
    "span.stars",
    { role: "img", "aria-label": t("stars.of", { earned: stars.filter(Boolean).length, n: stars.length }) },
    stars.map(star),
  );
