// The map: every step of the journey on one path, chapter by chapter. Nothing on it is locked.

/** @import { Journey, MapStep } from "protocol" */

import { star, starRow, stepBadge } from "../art/journey.js";
import { sign } from "../art/signs.js";
import { onTheMap, onwardControl } from "../games/journey.js";
import { h, redraw } from "../lib/dom.js";
import { ask, follow } from "../net/host.js";
import { stepTitle } from "../text/journey.js";
import { t } from "../text/words.js";
import { button } from "../ui/button.js";
import { heading, page } from "../ui/page.js";

/** In pixels, as in css/journey.css. */
const ROW = 58;
const BADGE = 50;

/** How far the path has swung to the right at a step. @param {number} place in its chapter */
const swing = (place) => Math.round(30 - 30 * Math.cos(place * 1.05));

export class MapScreen {
  /** @param {Journey} journey @param {AbortSignal} signal */
  constructor(journey, signal) {
    this.journey = journey;
    this.signal = signal;
    // Another tab or device may go on meanwhile.
    follow(null, this, signal);
    // After the heading has taken the focus, which scrolls to it.
    redraw().then(() => requestAnimationFrame(() => this.#showTheNextStep()));
  }

  /** @param {{type: string}} message */
  async receive({ type }) {
    if (type !== "news") return;
    this.journey = await ask("journey", {}, { signal: this.signal }).catch(() => this.journey);
    redraw();
  }

  lost() {}

  title = () => t("journey");

  #showTheNextStep() {
    const next = document.querySelector('.chapter [aria-current="step"]');
    if (next && next.getBoundingClientRect().bottom > innerHeight) next.scrollIntoView({ block: "center" });
  }

  view() {
    const { steps, next_step } = this.journey;
    const chapters = [...new Set(steps.map(({ chapter }) => chapter))];
    return page(
      "journey",
      h("header", null, heading(t("journey")), starCount(steps)),
      next_step ? button({ ...onwardControl(next_step), id: "continue" }) : h("p", null, t("journey.done")),
      h(
        "nav.row",
        { "aria-label": t("journey.more") },
        h("a.button", { href: "#/learn" }, sign("learn"), t("lessons.all")),
        h("a.button", { href: "#/puzzles" }, sign("puzzles"), t("puzzles.all")),
        h("a.button", { href: "#/rules" }, sign("rules"), t("rules")),
      ),
      h(
        "div.chapters",
        null,
        chapters.map((id, number) =>
          chapter(
            id,
            number,
            steps.filter((step) => step.chapter === id),
            next_step?.id,
          ),
        ),
      ),
    );
  }
}

/** @param {MapStep[]} steps */
function starCount(steps) {
  const stars = steps.flatMap((step) => step.stars);
  const earned = stars.filter(Boolean).length;
  return h(
    "span.star-count",
    { role: "img", "aria-label": t("stars.of", { earned, n: stars.length }) },
    star(earned > 0),
    `${earned}/${stars.length}`,
  );
}

/** @param {string} id @param {number} number from 0 @param {MapStep[]} steps @param {string | undefined} next */
function chapter(id, number, steps, next) {
  const stop = (/** @type {number} */ place) => `${swing(place) + BADGE / 2} ${ROW * (place + 0.5)}`;
  const bend = (/** @type {number} */ place) => `${swing(place) + BADGE / 2} ${ROW * place}`;
  const path = steps.map((_, place) => (place ? `S${bend(place)} ${stop(place)}` : `M${stop(0)}`));
  return h(
    "section.chapter.panel",
    { style: { "--hue": 200 + 36 * number } },
    h("header", null, h("h2", null, `${number + 1}. ${t(`chapter.${id}`)}`), starCount(steps)),
    h(
      "div.way",
      null,
      h("svg", { "aria-hidden": true }, h("path", { d: path.join("") })),
      h(
        "ol",
        null,
        steps.map((step, place) => stepItem(step, place, step.id === next)),
      ),
    ),
  );
}

/** @param {MapStep} step @param {number} place @param {boolean} isNext */
function stepItem(step, place, isNext) {
  const { id, kind, done, begun, stars } = step;
  return h(
    "li",
    { style: { "--swing": `${swing(place)}px` } },
    h(
      "a",
      { href: onTheMap(id), class: { done }, [`data-${kind}`]: id, "aria-current": isNext && "step" },
      stepBadge(step),
      done && h("span.tick", null, sign("tick")),
      h(
        "span.stack",
        null,
        h("b", null, stepTitle(step)),
        h(
          "small",
          null,
          begun ? h("b.begun", null, t("step.begun")) : t(`step.${kind}`),
          stars.length > 0 && starRow(stars),
        ),
        done && h("span.unseen", null, t("lessons.done")),
      ),
    ),
  );
}
