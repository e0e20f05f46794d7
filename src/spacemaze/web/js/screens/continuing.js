// Home's one main button. It goes on with what waits: a game, or else the journey.

/** @import { Game, Step } from "protocol" */
/** @import { Child } from "../lib/dom.js" */

import { stepBadge } from "../art/journey.js";
import { sign } from "../art/signs.js";
import { enter, playAgainst } from "../games/entering.js";
import { onTheMap } from "../games/journey.js";
import { gameList } from "../games/list.js";
import { nextRival, nextStep, progress, readProgress } from "../games/progress.js";
import { h } from "../lib/dom.js";
import { about } from "../net/host.js";
import { missionTitle, stepTitle } from "../text/journey.js";
import { rivalName, seatName } from "../text/names.js";
import { list, t } from "../text/words.js";
import { button } from "../ui/button.js";

/** @typedef {{badge: Child, title: string, about: string, act: () => unknown}} Waiting */

/** @param {Promise<unknown>} reading of the player's games, which a quick press waits for */
export function continuePanel(reading) {
  const isNew = !gameList.all.length && !progress.scores.length && nextStep()?.id === about.first_step.id;
  const { badge, title, about: words } = whatWaits();
  const name = rivalName(nextRival());
  return h(
    "section.continuing.panel",
    { "aria-labelledby": "continuing-title" },
    badge,
    h(
      "div.stack",
      null,
      h("b", { id: "continuing-title" }, isNew ? t("home.welcome") : title),
      h("small.quiet", null, isNew ? t("home.welcome.about") : words),
    ),
    button({
      id: "continue",
      look: "main",
      label: isNew ? t("home.start") : t("home.continue"),
      act: () => Promise.allSettled([reading, readProgress()]).then(() => whatWaits().act()),
    }),
    button({
      id: "play-now",
      look: "plain",
      label: isNew ? t("home.know_it", { name }) : t("home.full_game", { name }),
      act: () => playAgainst(),
    }),
  );
}

/** @returns {Waiting} */
function whatWaits() {
  const [game] = gameList.yourTurn;
  const step = nextStep();
  if (game) return waitingGame(game);
  if (step) return waitingStep(step);
  return {
    ...waitingStep({ id: nextRival(), kind: "duel", chapter: "" }, t("journey.done")),
    act: () => playAgainst(),
  };
}

/** @param {Game} game @returns {Waiting} */
function waitingGame(game) {
  const { mission, seats, own, waits } = game;
  const others = seats.flatMap((_, seat) => (seat === own ? [] : seatName(seats, seat)));
  return {
    badge: h("span.step-badge.mission", null, sign("play")),
    title: waits[0] === "turn" ? t("turn.title") : t(`games.waits.${waits[0]}`),
    about: mission ? missionTitle(mission) : t("mission.against", { names: list(others), n: others.length }),
    act: () => enter(game),
  };
}

/** @param {Step} step @returns {Waiting} */
const waitingStep = (step, about = `${t(`step.${step.kind}`)} · ${t(`chapter.${step.chapter}`)}`) => ({
  badge: stepBadge(step),
  title: stepTitle(step),
  about,
  act: () => (location.hash = onTheMap(step.id)),
});
