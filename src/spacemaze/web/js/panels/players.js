// Each player's control panel: tokens, the dice taken and still to take, and the size of the hand.

/** @import { Stage } from "../stage/stage.js" */

import { cardArt } from "../art/cards.js";
import { dieArt } from "../art/dice.js";
import { rivalPortrait } from "../art/rivals.js";
import { emblem, gem, sign } from "../art/signs.js";
import { h } from "../lib/dom.js";
import { compact } from "../lib/settings.js";
import { moodOf, rivalAt } from "../stage/reactions.js";
import { titleOf } from "../text/cards.js";
import { dieName, isMoveDie } from "../text/dice.js";
import { botLevel, shortName } from "../text/names.js";
import { list, t } from "../text/words.js";

const MOST_TOKENS_DRAWN = 3;

/** @param {Stage} stage @param {number | null} team the one that is pressed @param {boolean[] | undefined} connected */
export function players(stage, team, connected) {
  const panels = stage.board.players.map((_, seat) =>
    panel(stage, seat, seat === team, connected?.[seat] === false && !stage.seats[seat].bot),
  );
  return h("section.players", { "aria-label": t("players") }, panels);
}

/** @param {Stage} stage @param {number} seat @param {boolean} inspected @param {boolean} offline */
function panel(stage, seat, inspected, offline) {
  const { board } = stage;
  const player = board.players[seat];
  const carrying = Number(board.carrier?.[0]) === seat;
  const active = (stage.playing?.seat ?? board.turn) === seat && !stage.result;
  const absent = absence(stage, seat, offline);
  const name = stage.nameOf(seat);
  const brief = compact.matches && board.players.length > 2 && !inspected && !(stage.solo && stage.isYou(seat));
  const lead = stage.headStart[seat];
  const rival = rivalAt(stage.seats[seat]);
  const look = () => stage.inspect(inspected ? null : carrying ? board.carrier : `${seat}g`);
  return h(
    "button.player.panel",
    {
      class: { "with-face": rival, active, carrying, absent, brief, own: seat === stage.own },
      "data-seat": seat,
      "aria-pressed": inspected,
      title: t("range.how"),
      onclick: look,
    },
    emblem(seat),
    rival && rivalPortrait(rival, moodOf(stage.story, seat) ?? (active ? "thinking" : undefined)),
    h("b.name", { title: name }, shortName(name, brief ? 9 : 15)),
    h("small.standing", null, absent ? t(`seat.${absent}`) : standing(stage, seat, carrying)),
    absent && h("small.absence", null, t(`seat.${absent}.short`)),
    tokens(player.tokens, stage.edition.tokens.win, brief && Boolean(absent || lead)),
    lead > 0 && h("small.lead", null, t("seat.head_start", { n: lead })),
    slots(stage, seat),
    h(
      "span.held",
      { role: "img", "aria-label": t("cards", { n: player.hand }) },
      sign("hand"),
      h("b", null, player.hand),
    ),
  );
}

/** What is out of the ordinary about a seat. Even the smallest screen shows it. @param {Stage} stage @param {number} seat @param {boolean} offline */
function absence({ seats }, seat, offline) {
  const { name, bot, resigned } = seats[seat];
  return resigned ? "resigned" : bot && name !== undefined ? "away" : offline ? "offline" : null;
}

/** @param {Stage} stage @param {number} seat @param {boolean} carrying */
function standing(stage, seat, carrying) {
  const { bot } = stage.seats[seat];
  if (carrying) return t("seat.carrying");
  if (bot) return botLevel(bot);
  if (!stage.driver.play || stage.solo) return "";
  return stage.isYou(seat) ? t("you") : stage.mine.includes(seat) ? t("seat.here") : t("seat.remote");
}

/** @param {number} won @param {number} goal @param {boolean} [tight] */
export function tokens(won, goal, tight) {
  const gems =
    tight || goal > MOST_TOKENS_DRAWN
      ? [gem(won > 0), h("b", null, tight ? won : `${won}/${goal}`)]
      : Array.from({ length: goal }, (_, n) => gem(n < won));
  return h("span.tokens", { role: "img", "aria-label": t("tokens.of", { won, n: goal }) }, gems);
}

/** The move die first, then the action dice. A dashed slot is a die still to take. @param {Stage} stage @param {number} seat */
function slots(stage, seat) {
  const { board, edition } = stage;
  const { panel: taken, due } = board.players[seat];
  const slot = (/** @type {string} */ held) => {
    const [die, card] = held.split(" ");
    const inUse = seat === board.turn && held === taken.at(-1) && ["steps", "draw"].includes(board.phase);
    const title = card ? `${dieName(die)}: ${titleOf(edition, card)}` : dieName(die);
    const tucked = card && h("span.tucked", null, cardArt(edition.cards[card]));
    return h("span.slot.taken", { key: held, title }, dieArt(die, inUse ? board.steps : die), tucked);
  };
  const empty = (/** @type {number} */ count, /** @type {string} */ name) =>
    Array.from({ length: count }, () => h("span.slot.due", { key: name }, sign(name)));
  const ofSort = (/** @type {boolean} */ move) =>
    taken.filter((held) => isMoveDie(held.split(" ")[0]) === move).map(slot);
  return h(
    "span.slots",
    { role: "img", "aria-label": dueText(due) },
    ofSort(true),
    empty(due.move, "foot"),
    ofSort(false),
    empty(due.action, "hand"),
  );
}

/** @param {{move: number, action: number}} due */
export function dueText({ move, action }) {
  const dice = [move && t("due.move"), action && t("due.action", { n: action })].filter((words) => words !== 0);
  return dice.length ? t("due", { dice: list(dice) }) : t("due.none");
}
