// The end of a game: the result, and what to do next.

/** @import { Prompt } from "../stage/controls.js" */
/** @import { Stage } from "../stage/stage.js" */
/** @import { Control } from "../ui/button.js" */
/** @import { Connection } from "./connection.js" */

import { emblem, portrait } from "../art/signs.js";
import { andRedraw, h } from "../lib/dom.js";
import { sound } from "../lib/sound.js";
import { carryToRematch } from "../net/keyring.js";
import { downloadGame } from "../net/links.js";
import { tokens } from "../panels/players.js";
import { resultLine } from "../stage/controls.js";
import { COLOURS } from "../text/dice.js";
import { t } from "../text/words.js";
import { button } from "../ui/button.js";
import { openDialog } from "../ui/dialogs.js";
import { attempt, toast } from "../ui/messages.js";

/** The keys of a table also open its rematch, where the seats have moved round. @param {Connection} link @param {string} id */
export function followRematch(link, id) {
  // Whoever asked for it hears twice: in the answer, and through the socket.
  if (location.hash === `#/t/${id}`) return;
  carryToRematch(link.id, id, link.state?.seats.length ?? 2);
  addEventListener("hashchange", () => andRedraw(() => toast(t("end.moved"))), { once: true });
  location.hash = `#/t/${id}`;
}

/** @param {Connection} link @returns {Control[]} */
function rematchControls(link) {
  const next = link.state?.rematch;
  const as = link.state?.host ? "host" : link.mine[0];
  const toRematch = { id: "rematch", look: "main", label: t("end.to_rematch") };
  if (as === undefined) return next ? [{ ...toRematch, act: () => followRematch(link, next) }] : [];
  const again = (/** @type {boolean} */ same_maze) => () =>
    attempt(async () => followRematch(link, (await link.change("rematch", { same_maze }, as)).id));
  // It is asked for even so, since one that was deleted is made again.
  if (next) return [{ ...toRematch, act: again(false) }];
  return [
    { id: "rematch", look: "main", label: t("end.rematch"), act: again(false) },
    { id: "same-maze", label: t("end.same_maze"), act: again(true) },
  ];
}

/** @param {Connection} link @returns {Control} */
const reviewControl = (link) => ({
  id: "review",
  label: t("end.review"),
  act: () => (location.hash = `#/replay/${link.id}`),
});

/** @param {Stage} stage @param {Connection} link @returns {Prompt} */
export function endPrompt(stage, link) {
  return {
    title: h("b", null, resultLine(stage)),
    note: t("end.rounds", { n: stage.board.round }),
    buttons: [reviewControl(link), ...rematchControls(link).slice(0, 1)],
  };
}

/** @param {Stage} stage @param {Connection} link @param {boolean} fresh whether it has just ended */
export function openEnding(stage, link, fresh) {
  const winner = stage.result?.winner ?? null;
  const { players, round } = stage.board;
  const order = players
    .map((_, seat) => seat)
    .sort(
      (one, other) => Number(other === winner) - Number(one === winner) || players[other].tokens - players[one].tokens,
    );
  const row = (/** @type {number} */ seat) =>
    h(
      "li",
      { class: { winner: seat === winner } },
      emblem(seat),
      h("b.name", null, stage.nameOf(seat)),
      tokens(players[seat].tokens, stage.edition.tokens.win),
    );
  if (fresh && winner !== null) sound("win");
  const body = () => [
    winner !== null &&
      h(
        "div.crew.cheering",
        null,
        COLOURS.map((colour) => portrait(winner, colour)),
      ),
    h("p.quiet", null, t("end.rounds", { n: round })),
    h("ol.standings", null, order.map(row)),
    h(
      "div.menu-items",
      null,
      rematchControls(link).map(button),
      button(reviewControl(link)),
      button({ id: "download", label: t("games.download"), act: () => attempt(() => downloadGame(link.id)) }),
      h("a.button", { href: "#/" }, t("home")),
    ),
  ];
  openDialog("ending", () => resultLine(stage), body);
}
