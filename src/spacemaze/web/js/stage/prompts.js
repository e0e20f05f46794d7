// Chooses what to ask of the player now, and holds the prompts that are too small for a module of their own.

/** @import { Entry } from "protocol" */
/** @import { Marks } from "../board/marks.js" */
/** @import { Control } from "../ui/button.js" */
/** @import { Prompt } from "./controls.js" */
/** @import { Advice } from "./selection.js" */
/** @import { Stage } from "./stage.js" */

import { cardArt } from "../art/cards.js";
import { dieArt } from "../art/dice.js";
import { sign } from "../art/signs.js";
import { alienOf } from "../board/geometry.js";
import { h } from "../lib/dom.js";
import { titleOf } from "../text/cards.js";
import { COLOURS } from "../text/dice.js";
import { deeds, line, turnsOf } from "../text/story.js";
import { alienName, capital, t } from "../text/words.js";
import { toast } from "../ui/messages.js";
import {
  aboutCard,
  alienControl,
  cancelControl,
  headline,
  nextAlienOn,
  resultLine,
  traces,
  undoControl,
} from "./controls.js";
import { moving } from "./moving.js";
import { picking } from "./picking.js";
import { recalling } from "./recalling.js";
import { hasLearned } from "./tips.js";

/** @typedef {{title?: string, buttons: Control[]}} Waiting */

/** @param {Stage} stage @param {Prompt | null} [special] the screen's own, in place of the game's @param {Waiting} [whileWaiting] @returns {Prompt} */
export function promptOf(stage, special, whileWaiting = { buttons: [] }) {
  const { recalled } = stage.playback;
  const { inspected, advice } = stage.selection;
  const prompt = recalled
    ? recalling(stage, recalled)
    : inspected
      ? inspecting(stage, inspected)
      : advice && (stage.actor === null || stage.hands.mayShow(stage.actor))
        ? advising(stage, advice)
        : (special ?? playing(stage, whileWaiting));
  return {
    onCell: (cell) => {
      const alien = nextAlienOn(stage.board, cell, inspected);
      return alien || inspected ? stage.inspect(alien) : nothingThere(stage);
    },
    onAlien: (alien) => stage.inspect(alien),
    onDie: () => notYet(stage),
    onCard: (card) => toast(aboutCard(stage, card)),
    ...prompt,
    marks: { ...prompt.marks, danger: prompt.board || recalled ? undefined : danger(stage) },
  };
}

/** @param {Stage} stage */
function nothingThere(stage) {
  const toPick = stage.actor !== null && !stage.busy && stage.board.phase === "pick";
  return toPick ? stage.refuse(t("pick.first")) : notYet(stage);
}

/** Says what must be done first. @param {Stage} stage */
function notYet(stage) {
  const phase = stage.actor === null || stage.busy ? null : stage.board.phase;
  if (phase === "steps") stage.refuse(t("refusal.steps_first"));
  else if (phase === "discard") stage.refuse(t("refusal.discard_first", { n: stage.edition.hand.limit }));
  else stage.notNow();
}

/** @param {Stage} stage @param {Waiting} whileWaiting @returns {Prompt} */
function playing(stage, whileWaiting) {
  const { board, offers } = stage;
  if (stage.actor === null || stage.playing || !offers) return watching(stage, whileWaiting);
  // Between a click and its answer the offers are old, so the panel keeps its shape and no tile is lit.
  if (board.phase === "steps" && offers.routes.g)
    return stage.busy ? inert(moving(stage, offers)) : moving(stage, offers);
  if (stage.playback.pending) return { title: headline(stage, "…") };
  return board.phase === "discard" ? discarding(stage) : picking(stage, offers);
}

/** @param {Prompt} prompt @returns {Prompt} */
const inert = (prompt) => ({ ...prompt, marks: { chosen: prompt.marks?.chosen, lit: {} }, onCell() {}, onAlien() {} });

/** @param {Stage} stage @param {Waiting} more @returns {Prompt} */
function watching(stage, more) {
  const { playing: entry, board } = stage;
  const seat = entry?.seat ?? board.turn;
  const turn = turnsOf(stage.story.slice(-30)).at(-1);
  const over = stage.result && !entry;
  const waitingFor =
    stage.seats[seat].bot || entry || stage.mine.includes(seat)
      ? t("turn.playing", { name: stage.nameOf(seat) })
      : (more.title ?? t("turn.waiting", { name: stage.nameOf(seat) }));
  return {
    title: h(
      "b",
      null,
      over || board.phase === "over"
        ? resultLine(stage)
        : entry?.kind === "roll"
          ? t("turn.rolling")
          : stage.actor === seat
            ? t("turn.yours")
            : waitingFor,
    ),
    note: turn && !over && h("span.telling", null, exhibit(stage, turn[0]), h("span", null, line(stage, turn))),
    marks: entry?.kind === "play" ? traces([entry]) : entry?.alien ? { chosen: entry.seat + entry.alien } : {},
    buttons: entry
      ? [{ id: "hurry", look: "plain", label: [sign("next"), t("recall.skip")], act: () => stage.playback.hurry() }]
      : [...undoControl(stage), ...more.buttons],
  };
}

/** The die and the card of the turn that is being told. @param {Stage} stage @param {Entry} entry */
const exhibit = (stage, { die, card }) => [
  die && dieArt(die),
  card && h("span.card-art", null, cardArt(stage.edition.cards[card])),
];

/** @param {Stage} stage @returns {Prompt} */
function discarding(stage) {
  const { card } = stage.selection.choice;
  const { limit } = stage.edition.hand;
  const shown = stage.hands.mayShow(stage.board.turn) ? card : undefined;
  const label = shown ? t("discard.this", { card: titleOf(stage.edition, shown) }) : t("discard.button");
  return {
    title: headline(stage, t("discard.task", { n: stage.board.players[stage.board.turn].hand - limit })),
    note: !hasLearned("discard") && t("discard.note", { n: limit }),
    cards: { open: stage.hands.of(stage.board.turn) ?? [], chosen: shown, inviting: !shown },
    buttons: [
      ...(shown ? [cancelControl(stage)] : undoControl(stage)),
      { id: "confirm", look: "main", label, disabled: !shown, act: () => stage.play([`discard ${shown}`], "discard") },
    ],
    onCard: (id) => stage.selection.choose(id === card ? {} : { card: id }),
  };
}

/** @param {Stage} stage @param {string} id @returns {Prompt} */
function inspecting(stage, id) {
  const { seat, colour, onDisplay } = alienOf(stage.board, id);
  const range = stage.offers?.ranges[id];
  const cells = Object.entries(range?.cells ?? {});
  const steps = range?.steps ?? 0;
  const turn = stage.result
    ? resultLine(stage)
    : stage.actor === null
      ? t("turn.of", { name: stage.nameOf(stage.board.turn) })
      : null;
  const task = t("range.title", { alien: alienName(colour), name: stage.nameOf(seat) });
  const reach = onDisplay ? t("range.on_display") : steps ? t("range.steps", { n: steps }) : t("range.none");
  return {
    title: turn ? [h("b", null, turn), " ", task] : headline(stage, task),
    note: range && [reach, cells.some(([, cost]) => cost > steps) && ` ${t("range.dashed")}`],
    options: COLOURS.map((each) =>
      alienControl(seat, each, null, "", { on: each === colour, act: () => stage.inspect(seat + each) }),
    ),
    buttons: [{ id: "cancel", look: "main", label: t("range.back"), act: () => stage.inspect(null) }],
    marks: { chosen: id, lit: Object.fromEntries(cells.map(([cell, cost]) => [cell, { cost, faint: cost > steps }])) },
    onDie: () => stage.inspect(null),
    onCard: () => stage.inspect(null),
  };
}

/** @param {Stage} stage @param {Advice} advice @returns {Prompt} */
function advising(stage, { plan, reason, note, instead, whole }) {
  const [label, other] = instead?.() ?? [];
  const [first] = plan.entries;
  // What to do after a draw depends on the card, so the advice is played only that far.
  const draw = whole ? -1 : plan.entries.findIndex((entry) => entry.kind === "display");
  const follow = () => stage.play(draw < 0 ? plan.actions : plan.actions.slice(0, draw + 1));
  const pauses = draw >= 0 && draw + 1 < plan.actions.length && stage.actor !== null;
  const close = () => stage.selection.advise(null);
  const told = capital(deeds(stage, plan.entries, "plan")) || t("move.end");
  /** @type {Marks} */
  const marks = { ...traces(plan.entries), changes: plan.changes };
  return {
    title: h("b", null, reason()),
    note: [note && `${note()} `, `${told}.`, pauses && ` ${t("hint.pauses")}`],
    board: {
      ...stage.board,
      tiles: plan.board.tiles,
      passages: plan.board.passages,
      ...(first.moves ? { players: plan.board.players } : {}),
    },
    marks,
    dice: first.die ? { open: [first.die], chosen: first.die, ringed: true } : undefined,
    cards: first.card ? { open: [first.card], chosen: first.card } : undefined,
    buttons: [
      { id: "cancel", label: t("close"), act: close },
      ...(other ? [{ id: "instead", label, act: () => stage.selection.advise(other) }] : []),
      ...(stage.actor === null ? [] : [{ id: "follow", look: "main", label: t("hint.play"), act: follow }]),
    ],
    onCell: close,
    onDie: close,
    onCard: close,
  };
}

/** The cell of the player's carrier, if the warning is on and a rival could rob it. @param {Stage} stage */
function danger(stage) {
  const { carrier } = stage.board;
  if (!stage.watchesCarrier || !carrier || stage.busy) return undefined;
  const robbed = Object.values(stage.offers?.ranges ?? {}).some((range) => range.robs);
  return (robbed && alienOf(stage.board, carrier).cell) || undefined;
}
