// Taking a die: a move die at once, an action die with a card or with none.

/** @import { Offers } from "protocol" */
/** @import { Prompt } from "./controls.js" */
/** @import { Stage } from "./stage.js" */

import { dieInWords } from "../art/dice.js";
import { h } from "../lib/dom.js";
import { dieName, isMoveDie } from "../text/dice.js";
import { line } from "../text/story.js";
import { rich, t } from "../text/words.js";
import { signed } from "../ui/button.js";
import { attempt } from "../ui/messages.js";
import { aiming } from "./aiming.js";
import { aboutCard, cancelControl, headline, undoControl } from "./controls.js";
import { rivalsTurns, trails, watchAgain } from "./recalling.js";
import { hasLearned } from "./tips.js";

/** @param {Stage} stage @param {Offers} offers @returns {Prompt} */
export function picking(stage, offers) {
  const { card, die } = stage.selection.choice;
  const payable = Object.keys(offers.cards).filter((id) =>
    offers.cards[id].dice.some((name) => !die || card || name === die),
  );
  /** @type {Omit<Prompt, "title">} */
  const common = {
    // The eye is led to the move dice and to the cards that can be paid for, or else to whatever must be taken.
    dice: {
      open: offers.dice,
      chosen: die,
      inviting: die ? [] : payable.length || stage.driver.cardless ? offers.dice.filter(isMoveDie) : offers.dice,
    },
    cards: { open: payable, chosen: card, inviting: !card },
    onDie: (name) => chooseDie(stage, offers, name),
    onCard: (id) => chooseCard(stage, offers, id),
  };
  if (card && die && offers.cards[card]) return { ...common, ...aiming(stage, offers.cards[card], card, die) };
  return { ...common, ...(die ? withActionDie(stage, die, payable) : withNothing(stage, offers, payable)) };
}

/** @param {Stage} stage @param {Offers} offers @param {string[]} payable @returns {Prompt} */
function withNothing(stage, offers, payable) {
  const [cheapest] = offers.dice.filter((die) => !isMoveDie(die)).sort((one, other) => one[1].localeCompare(other[1]));
  const move = offers.dice.some(isMoveDie);
  const stuck = !payable.length && stage.hands.mayShow(stage.actor);
  // With no cards a numbered die is seldom wanted, so nothing leads to one.
  const spare = !(stage.driver.cardless && move) && cheapest;
  const task = !spare ? "move" : move ? "either" : stuck ? "spare" : "card";
  const noCard = { id: "no-card", label: t("pick.no_card"), act: () => stage.selection.choose({ die: cheapest }) };
  const last = rivalsTurns(stage).at(-1);
  const again = {
    id: "watch-again",
    look: "plain",
    ...signed("watch", t("recall.again")),
    act: () => attempt(() => watchAgain(stage)),
  };
  const note = () => {
    if (stage.driver.cardless && stage.board.round === 2) return t("pick.note.order");
    if (!hasLearned(move ? "move" : stuck ? "skip" : "card")) return t(`pick.note.${task}`);
    return last && h("span.told", null, line(stage, last));
  };
  return {
    title: headline(stage, t(`pick.task.${task}`)),
    note: note(),
    marks: trails(stage),
    buttons: [
      ...undoControl(stage),
      ...(last ? [again] : []),
      ...(spare ? [{ ...noCard, look: task === "spare" ? "main" : "plain" }] : []),
    ],
  };
}

/** @param {Stage} stage @param {string} die @param {string[]} payable @returns {Prompt} */
function withActionDie(stage, die, payable) {
  const stuck = !payable.length && stage.hands.mayShow(stage.actor);
  const note = () => {
    if (stage.driver.cardless) return t("pick.note.cardless");
    if (stuck) return !hasLearned("skip") && t("pick.note.skip");
    return !hasLearned("card") && t("pick.note.pay", { value: die[1] });
  };
  return {
    title: headline(stage, stuck ? t("pick.task.skip") : t("pick.task.pay")),
    note: note(),
    buttons: [
      cancelControl(stage),
      {
        id: "skip",
        look: payable.length ? "plain" : "main",
        label: rich("pick.skip", { die: dieInWords(die) }),
        act: () => stage.play([`skip ${die}`], "skip"),
      },
    ],
  };
}

/** @param {Stage} stage @param {Offers} offers @param {string} die */
function chooseDie(stage, offers, die) {
  const { card } = stage.selection.choice;
  const bare = `${isMoveDie(die) ? "move" : "skip"} ${die}`;
  if (!offers.dice.includes(die)) return stage.explain(bare);
  if (isMoveDie(die)) return stage.play([bare], "move");
  if (!card) stage.selection.choose(die === stage.selection.choice.die ? {} : { die });
  else if (!offers.cards[card].dice.includes(die))
    return stage.explain(anyPlay(stage, card, die), t("pick.would_do", { die: dieName(offers.cards[card].dice[0]) }));
  else if (offers.cards[card].targets[0].colour && die[0] !== stage.selection.choice.die?.[0])
    stage.selection.choose({ card, die });
  else stage.selection.choose({ ...stage.selection.choice, die });
}

/** @param {Stage} stage @param {Offers} offers @param {string} card */
function chooseCard(stage, offers, card) {
  const { dice } = offers.cards[card];
  const before = stage.selection.choice;
  if (before.card === card) stage.selection.choose({});
  // A die that the player chose by hand stays, if it pays.
  else if (dice.length)
    stage.selection.choose({
      card,
      die: !before.card && before.die && dice.includes(before.die) ? before.die : dice[0],
    });
  else {
    const actionDice = stage.board.pool.filter((die) => !isMoveDie(die));
    const [highest] = actionDice.sort((one, other) => other[1].localeCompare(one[1]));
    const affordable = offers.dice.includes(highest) && Number(highest[1]) >= stage.edition.cards[card].cost;
    return affordable
      ? stage.refuse(`${t("pick.no_target")} ${aboutCard(stage, card)}`)
      : stage.explain(anyPlay(stage, card, highest), aboutCard(stage, card));
  }
}

/** A well-formed play of a card, for the server to say what is wrong with its die. @param {Stage} stage @param {string} card @param {string} die */
function anyPlay(stage, card, die) {
  return `${card} ${die} ${stage.offers?.cards[card].example}`.trim();
}
