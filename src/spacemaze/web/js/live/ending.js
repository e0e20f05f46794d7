// The end of a game: the result, what it did for the player, and what to do next.

/** @import { Ending, Reason, State, Step } from "protocol" */
/** @import { Prompt } from "../stage/controls.js" */
/** @import { Stage } from "../stage/stage.js" */
/** @import { Control } from "../ui/button.js" */
/** @import { Connection } from "./connection.js" */

import { rivalPortrait } from "../art/rivals.js";
import { emblem, portrait, sign } from "../art/signs.js";
import { playAgainst } from "../games/entering.js";
import { onTheMap, onwardControl } from "../games/journey.js";
import { nextRival, readProgress } from "../games/progress.js";
import { rematchControls } from "../games/rematch.js";
import { andRedraw, h } from "../lib/dom.js";
import { sound } from "../lib/sound.js";
import { tokens } from "../panels/players.js";
import { lastWord } from "../panels/talk.js";
import { resultLine } from "../stage/controls.js";
import { COLOURS } from "../text/dice.js";
import { botLevel, rivalName, scoreName, scoreWords, winnerName } from "../text/names.js";
import { worded } from "../text/reasons.js";
import { t } from "../text/words.js";
import { button } from "../ui/button.js";
import { openDialog } from "../ui/dialogs.js";

const MOST_HIGHLIGHTS = 2;
const NON_EVENTS = ["no_robbery", "even_dice"];

/** @param {Connection} link @returns {Control} */
export const reviewControl = (link) => ({
  id: "review",
  label: t("end.review"),
  act: () => (location.hash = `#/replay/${link.id}/review`),
});

/** @param {Stage} stage @param {Connection} link @returns {Prompt} */
export function endPrompt(stage, link) {
  return {
    title: h("b", null, resultLine(stage)),
    note: link.state?.rematch ? t("end.rematch_made") : t("end.rounds", { n: stage.playback.board.round }),
    buttons: [reviewControl(link), ...rematchControls(link.state, link.signal).slice(0, 1)],
  };
}

/** @param {Stage} stage @param {Connection} link @param {boolean} fresh whether it has just ended */
export function openEnding(stage, link, fresh) {
  const winner = stage.result?.winner ?? null;
  const lost =
    winner !== null && stage.mine.length > 0 && (!stage.mine.includes(winner) || Boolean(stage.seats[winner].resigned));
  /** @type {Reason[]} */
  let highlights = [];
  /** @type {Ending | null} */
  let earned = null;
  /** The buttons wait for it, so that none takes another's place. Null if the game was not on the ladder.
   * @type {string | null | undefined} */
  let rival;
  // The result stands without either of these.
  link.ask("highlights", {}).then(
    ({ lines }) =>
      andRedraw(() => (highlights = lines.filter(({ code }) => !NON_EVENTS.includes(code)).slice(0, MOST_HIGHLIGHTS))),
    () => {},
  );
  Promise.all([link.ask("ending", {}), readProgress()]).then(
    ([found]) =>
      andRedraw(() => {
        earned = found;
        rival = found.ladder && nextRival();
      }),
    () => andRedraw(() => (rival = null)),
  );
  if (fresh && winner !== null) sound(lost ? "loss" : "win");
  const body = () => {
    const state = /** @type {State} */ (link.state);
    const crew = winner !== null && COLOURS.map((colour) => portrait(lost ? stage.mine[0] : winner, colour));
    return [
      h(
        "div.result",
        { class: lost ? "lost" : crew ? "won" : "" },
        crew && h("div.crew", null, crew),
        standings(stage, winner),
      ),
      h(
        "ul.tale",
        null,
        highlights.map(({ code, params }) => h("li", null, worded(`story.${code}`, params, stage))),
        !highlights.length && h("li", null, t("end.rounds", { n: stage.playback.board.round })),
        winner === null && state.rated && h("li", null, t("end.unrated")),
      ),
      lastWord(stage, link.id),
      earned && gains(earned, !lost),
      h(
        "div.submit",
        null,
        state.rematch && h("p.rematch-offer", { role: "status" }, t("end.rematch_made")),
        rival !== undefined && [
          onward(stage, link, rival, lost ? null : earned?.onward).map(button),
          earned?.onward
            ? h("a.button", { href: onTheMap() }, t("journey.to_map"))
            : h("a.button", { href: "#/" }, t("home")),
        ],
      ),
    ];
  };
  openDialog("ending", () => resultLine(stage), body);
}

/** @param {Ending} ending @param {boolean} won */
function gains({ ladder, uncounted, rating, scores, ends_chapter }, won) {
  const chapter = won && ends_chapter;
  const rival = !chapter &&
    ladder && { name: rivalName(ladder.next_rival), level: botLevel(ladder.next_rival).toLowerCase() };
  const people = scores.filter(({ name }) => name !== null);
  return [
    chapter && h("p.ladder-move", null, sign("map"), t("journey.chapter_done", { chapter: t(`chapter.${chapter}`) })),
    rival && h("p.ladder-move", null, rivalPortrait(ladder.next_rival), t(`end.ladder.${ladder.move}`, rival)),
    uncounted && h("p.uncounted", null, t(`end.uncounted.${uncounted}`)),
    rating &&
      h(
        "p.rating",
        null,
        h("b", null, t("end.rating", { ...rating })),
        rating.games_to_rank > 0 && ` ${t("end.provisional", { n: rating.games_to_rank })}`,
      ),
    people.map((score, index) =>
      h("p.quiet", null, t("games.against", { name: scoreName(people, index) }), " ", scoreWords(score)),
    ),
  ];
}

/** @param {Stage} stage @param {number | null} winner */
function standings(stage, winner) {
  const { players } = stage.playback.board;
  const order = players
    .map((_, seat) => seat)
    .sort(
      (one, other) => Number(other === winner) - Number(one === winner) || players[other].tokens - players[one].tokens,
    );
  const row = (/** @type {number} */ seat) =>
    h(
      "li",
      { class: { winner: seat === winner } },
      h(`span.seat-${seat}`, null, emblem(seat)),
      h(
        "div.who",
        null,
        h("b", null, winnerName(stage.seats, seat)),
        stage.headStart[seat] > 0 && h("small", null, t("end.head_start", { n: stage.headStart[seat] })),
      ),
      tokens(players[seat].tokens, stage.edition.tokens.win),
    );
  return h("ol.standings", null, order.map(row));
}

/** @param {Stage} stage @param {Connection} link @param {string | null} rival the next on the ladder
 * @param {Step | null | undefined} step the next of the journey, after a duel that was won @returns {Control[]} */
function onward(stage, link, rival, step) {
  const rematches = rematchControls(link.state, link.signal);
  if (!rival || stage.seats.some(({ bot }) => bot === rival)) return [...rematches, reviewControl(link)];
  const next = {
    id: "next-rival",
    look: "main",
    label: t("end.next_rival", { name: rivalName(rival) }),
    act: () => playAgainst(rival),
  };
  return [
    step ? onwardControl(step) : next,
    ...rematches.slice(0, 1).map((control) => ({ ...control, look: "" })),
    reviewControl(link),
  ];
}
