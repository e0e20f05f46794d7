// Taking a die: a move die at once, an action die with a card or with none.

/** @import { Offers } from "protocol" */
/** @import { Prompt } from "./controls.js" */
/** @import { Stage } from "./stage.js" */

import { dieInWords } from "../art/dice.js";
import { isMoveDie } from "../text/dice.js";
import { rich, t } from "../text/words.js";
import { aiming } from "./aiming.js";
import { cancelControl, headline, undoControl } from "./controls.js";

/** @param {Stage} stage @param {Offers} offers @returns {Prompt} */
export function picking(stage, offers) {
  const { card, die } = stage.choice;
  const payable = Object.keys(offers.cards).filter((id) =>
    offers.cards[id].dice.some((name) => !die || card || name === die),
  );
  /** @type {Omit<Prompt, "title">} */
  const common = {
    dice: { open: offers.dice, chosen: die },
    cards: { open: payable, chosen: card },
    onDie: (name) => chooseDie(stage, offers, name),
    onCard: (id) => chooseCard(stage, offers, id),
  };
  if (card && die && !stage.handIsHidden) return { ...common, ...aiming(stage, offers.cards[card], card, die) };
  return { ...common, ...(die ? withActionDie(stage, die, payable) : withNothing(stage, offers, payable)) };
}

/** @param {Stage} stage @param {Offers} offers @param {string[]} payable @returns {Prompt} */
function withNothing(stage, offers, payable) {
  const [cheapest] = offers.dice.filter((die) => !isMoveDie(die)).sort((one, other) => one[1].localeCompare(other[1]));
  const move = offers.dice.some(isMoveDie);
  const stuck = !payable.length && !stage.handIsHidden;
  const task = !cheapest ? "move" : move ? "either" : stuck ? "spare" : "card";
  const noCard = { id: "no-card", label: t("pick.no_card"), act: () => (stage.choice = { die: cheapest }) };
  return {
    title: headline(stage, t(`pick.task.${task}`)),
    note: t(`pick.note.${task}`),
    marks: { recent: changedByRivals(stage) },
    buttons: [...undoControl(stage), ...(cheapest ? [{ ...noCard, look: task === "spare" ? "main" : "" }] : [])],
  };
}

/** The tiles that others have turned or moved since the acting seat's last turn. @param {Stage} stage */
function changedByRivals({ story, board }) {
  const since = story.findLastIndex(({ seat, kind }) => seat === board.turn && kind !== "roll");
  return [...new Set(story.slice(since + 1).flatMap(({ cells = [], alien }) => (alien ? [] : cells)))];
}

/** @param {Stage} stage @param {string} die @param {string[]} payable @returns {Prompt} */
function withActionDie(stage, die, payable) {
  const stuck = !payable.length && !stage.handIsHidden;
  return {
    title: headline(stage, stuck ? t("pick.task.skip") : t("pick.task.pay")),
    note: stuck ? t("pick.note.skip") : t("pick.note.pay", { value: die[1] }),
    buttons: [
      cancelControl(stage),
      {
        id: "skip",
        look: "main",
        label: rich("pick.skip", { die: dieInWords(die) }),
        act: () => stage.play([`skip ${die}`]),
      },
    ],
  };
}

/** @param {Stage} stage @param {Offers} offers @param {string} die */
function chooseDie(stage, offers, die) {
  const { card } = stage.choice;
  const bare = `${isMoveDie(die) ? "move" : "skip"} ${die}`;
  if (!offers.dice.includes(die)) return stage.explain(bare);
  if (isMoveDie(die)) return stage.play([bare]);
  if (!card) stage.choice = die === stage.choice.die ? {} : { die };
  else if (!offers.cards[card].dice.includes(die)) return stage.explain(anyPlay(stage, card, die));
  else if (offers.cards[card].targets[0].colour && die[0] !== stage.choice.die?.[0]) stage.choice = { card, die };
  else stage.choice = { ...stage.choice, die };
}

/** @param {Stage} stage @param {Offers} offers @param {string} card */
function chooseCard(stage, offers, card) {
  const { dice } = offers.cards[card];
  const before = stage.choice;
  if (before.card === card) stage.choice = {};
  // A die that the player chose by hand stays, if it pays.
  else if (dice.length)
    stage.choice = { card, die: !before.card && before.die && dice.includes(before.die) ? before.die : dice[0] };
  else {
    const actionDice = stage.board.pool.filter((die) => !isMoveDie(die));
    const [highest] = actionDice.sort((one, other) => other[1].localeCompare(one[1]));
    const affordable = offers.dice.includes(highest) && Number(highest[1]) >= stage.edition.cards[card].cost;
    return affordable ? stage.refuse(t("pick.no_target")) : stage.explain(anyPlay(stage, card, highest));
  }
}

/** A well-formed play of a card, for the server to say what is wrong with its die. @param {Stage} stage @param {string} card @param {string} die */
function anyPlay(stage, card, die) {
  return `${card} ${die} ${stage.offers?.cards[card].example}`.trim();
}
