// What a mission or a duel is about, before it begins.

/** @import { Briefing, MapStep } from "protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { AppScreen } from "../ui/page.js" */

import { rivalPortrait } from "../art/rivals.js";
import { boardPicture } from "../board/board.js";
import { startDuel, startMission } from "../games/entering.js";
import { onTheMap } from "../games/journey.js";
import { h } from "../lib/dom.js";
import { starList, twist } from "../panels/mission.js";
import { stepTitle } from "../text/journey.js";
import { botLevel, rivalName } from "../text/names.js";
import { list, t } from "../text/words.js";
import { button } from "../ui/button.js";
import { attempt } from "../ui/messages.js";
import { heading, page } from "../ui/page.js";

/** @param {MapStep} step @param {Briefing} mission */
export function missionScreen(step, { id, board, rivals, stars }) {
  const sofar = stars.map((star, number) =>
    step.stars[number] ? { ...star, mark: /** @type {const} */ ("earned") } : star,
  );
  const details = () => [
    twist(id),
    h(
      "p.against",
      null,
      rivals.map((bot) => rivalPortrait(bot)),
      t("mission.against", { names: list(rivals.map(rivalName)), n: rivals.length }),
    ),
    starList(sofar),
  ];
  return briefing(
    step,
    () => boardPicture(board),
    details,
    startMission,
    () => t("mission.ours"),
  );
}

/** @param {MapStep} step */
export function duelScreen(step) {
  const { id } = step;
  const details = () => [
    h("p", null, h("b", null, botLevel(id)), ". ", t(`rival.${id}.about`)),
    h("p.twist", null, t("step.duel.about")),
  ];
  return briefing(
    step,
    () => rivalPortrait(id),
    details,
    startDuel,
    () => t("step.duel.optional"),
  );
}

/** @param {MapStep} step @param {() => Child} picture @param {() => Child} details @param {(id: string) => Promise<void>} start
 * @param {() => string} footnote @returns {AppScreen} */
const briefing = (step, picture, details, start, footnote) => ({
  title: () => stepTitle(step),
  view: () =>
    page(
      "briefing",
      h(
        "header",
        null,
        h("p.quiet", null, `${t(`step.${step.kind}`)} · ${t(`chapter.${step.chapter}`)}`),
        heading(stepTitle(step)),
      ),
      h("div.picture", null, picture()),
      h("div.details", null, details()),
      h(
        "div.row",
        null,
        h("a.button", { href: onTheMap(), "data-id": "map" }, t("journey.to_map")),
        button({
          id: "start",
          look: "main",
          label: step.begun ? t("home.continue") : t("home.play"),
          act: () => attempt(() => start(step.id)),
        }),
      ),
      h("small.quiet", null, footnote()),
    ),
});
