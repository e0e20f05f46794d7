// Pieces that several prompts share.

/** @import { Board, Entry, PassageChange } from "protocol" */
/** @import { Marks } from "../board/marks.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Control } from "../ui/button.js" */
/** @import { Stage } from "./stage.js" */

import { bead, portrait, sign } from "../art/signs.js";
import { aliensOn } from "../board/geometry.js";
import { h } from "../lib/dom.js";
import { cardText, titleOf } from "../text/cards.js";
import { winnerName } from "../text/names.js";
import { alienName, list, t } from "../text/words.js";
import { signed } from "../ui/button.js";

/**
 * What the page asks of the player at this moment, and what each click would do.
 * @typedef {object} Prompt
 * @property {Child} title
 * @property {Child} [note]
 * @property {Control[]} [options]
 * @property {Control[]} [buttons]
 * @property {Marks} [marks]
 * @property {Board} [board] shown in place of the real one
 * @property {{open: string[], chosen?: string, ringed?: boolean, note?: string, inviting?: string[]}} [dice]
 * @property {{open: string[], chosen?: string, inviting?: boolean}} [cards]
 * @property {(cell: string) => unknown} [onCell]
 * @property {(alien: string) => unknown} [onAlien]
 * @property {(die: string) => unknown} [onDie]
 * @property {(card: string) => unknown} [onCard]
 */

/** The line that says whose turn it is and what to do. @param {Stage} stage @param {Child} task */
export function headline(stage, task) {
  const { turn } = stage.board;
  const whose = stage.isYou(turn) ? t("turn.yours") : t("turn.of", { name: stage.nameOf(turn) });
  return [h("b", null, whose), " ", task];
}

/** @param {Stage} stage @returns {Control[]} */
export function undoControl(stage) {
  const undo = stage.driver.undo?.();
  if (!undo) return [];

  const words = t(`undo.${undo.scope}`);
  const look = undo.barred ? "plain faded" : "plain";
  return [
    {
      id: "undo",
      look,
      // A whole turn is more to lose than a step, so its button never comes down to a sign alone.
      ...(undo.scope === "step" ? signed("undo", words) : { label: [sign("rewind"), h("span", null, words)] }),
      act: undo.press ?? (() => stage.send(undo.act)),
    },
  ];
}

/** @param {Stage} stage @returns {Control} */
export function cancelControl(stage) {
  return { id: "cancel", label: t("cancel"), act: () => stage.selection.choose({}) };
}

/** @param {number} seat @param {string} colour @param {Child} below @param {string} spoken @param {Partial<Control> & {act: () => unknown}} rest @returns {Control} */
export function alienControl(seat, colour, below, spoken, rest) {
  return {
    id: `alien-${colour}`,
    name: [alienName(colour), spoken].filter(Boolean).join(", "),
    label: [
      portrait(seat, colour),
      h("span.stack", null, h("b", null, alienName(colour)), below && h("small", null, below)),
    ],
    ...rest,
  };
}

/** The alien on a cell that a click there means: each click takes the next. @param {Board} board @param {string} cell @param {string | null} current */
export function nextAlienOn(board, cell, current) {
  const ids = aliensOn(board, cell).map((alien) => alien.id);
  return ids.at((ids.indexOf(current ?? "") + 1) % ids.length) ?? null;
}

/** "Opens ● d3 ● e2  Closes ● d1" @param {PassageChange[]} changes @param {string[]} cells the card's own, which go unnamed */
export function changesNote(changes, cells) {
  if (!changes.length) return t("change.none");
  const sort = (/** @type {"now" | "was"} */ when, /** @type {string} */ title) => {
    const passages = changes.flatMap((change) => {
      const fresh = [...change[when]].filter((colour) => !change[when === "now" ? "was" : "now"].includes(colour));
      const ends = [change.gap.slice(0, 2), change.gap.slice(2)];
      return fresh.map((colour) => ({ colour, where: cells.length === 1 ? ends.find((end) => end !== cells[0]) : "" }));
    });
    const spoken = list(passages.map(({ colour, where }) => `${t(`colour.${colour}`)} ${where}`));
    const shown = passages.map(({ colour, where }) => h("span", { "aria-hidden": true }, bead(colour), where));
    return (
      passages.length > 0 && h(`span.changes.${when}`, null, h("b", null, title), shown, h("span.unseen", null, spoken))
    );
  };
  return [sort("now", t("change.opened")), " ", sort("was", t("change.closed"))];
}

/** Where some entries happen, as marks. @param {Entry[]} entries @returns {Marks} */
export function traces(entries) {
  const arrows = entries.flatMap(({ kind, origin, cell, cells, alien }) => {
    if (kind === "walk" && origin && cell) return { from: origin, to: cell, colour: alien };
    return kind === "play" && alien && cells?.length === 2 ? { from: cells[0], to: cells[1], colour: alien } : [];
  });
  const picked = entries.flatMap(({ kind, cell, cells, alien }) =>
    kind === "walk" ? [] : alien && cells?.length === 2 ? [] : (cells ?? cell ?? []),
  );
  return { arrows, picked: [...new Set(picked)] };
}

/** @param {Stage} stage */
export function resultLine(stage) {
  const { winner, reason } = stage.result ?? { winner: stage.board.winner, reason: "tokens" };
  if (winner === null) return t("result.stopped");
  const won =
    stage.isYou(winner) && !stage.seats[winner].resigned
      ? t("result.you_win")
      : t(`result.${stage.mine.length === 1 ? "you_lose" : "wins"}`, { name: winnerName(stage.seats, winner) });
  if (reason !== "resigned" || stage.seats.length > 2) return won;
  const loser = 1 - winner;
  return stage.isYou(loser)
    ? t("result.you_resigned", { won })
    : t("result.resigned", { won, name: stage.nameOf(loser) });
}

/** So that a card can be read when it cannot be played. @param {Stage} stage @param {string} card */
export const aboutCard = ({ edition }, card) => `${titleOf(edition, card)}: ${cardText(edition.cards[card])}`;
