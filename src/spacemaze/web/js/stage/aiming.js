// Playing a card: choose its target on the board, see the result, and confirm.

/** @import { Child } from "../lib/dom.js" */
/** @import { CardOffer, Control, Marks, Prompt, Target } from "../types.js" */
/** @import { Stage } from "./stage.js" */

import { cardText, pictogram, titleOf } from "../art/cards.js";
import { dieInWords, isMoveDie } from "../art/dice.js";
import { bead, COLOURS, sign } from "../art/signs.js";
import { animateTiles } from "../board/board.js";
import { aliensOn } from "../board/geometry.js";
import { h, redraw } from "../lib/dom.js";
import { alienName, capital, rich, t } from "../lib/words.js";
import { alienControl, cancelControl, changesNote, headline, traces } from "./controls.js";
import { lineName } from "./story.js";

const OPTION_ORDER = ["left", "half", "right", "w", "n", "s", "e"];

/** @typedef {{task: Child, marks?: Marks, options?: Control[], onCell?: (cell: string) => unknown}} Aiming */

/** @param {Stage} stage @param {CardOffer} offer @param {string} card @param {string} die @returns {Prompt} */
export function aiming(stage, offer, card, die) {
  const aim = wayToAim(offer.targets[0]);
  const { task, marks, ...clicks } = aim(stage, offer);
  const { preview } = stage.choice;
  // A card that names only an alien is aimed by its die.
  const target = aim === atAlien ? offer.targets.find(({ colour }) => colour === die[0]) : stage.choice.target;
  const traced = target ? traces([{ kind: "play", seat: stage.board.turn, ...target }]) : {};
  const sparkling = Object.values(marks?.sparks ?? {}).some(Boolean);
  return {
    ...clicks,
    title: headline(stage, task),
    note:
      target?.cells.length && preview?.changes && !target.alien
        ? changesNote(preview.changes, target.cells)
        : [h("span.narrow-only", null, cardText(stage.edition.cards[card]), " "), sparkling && sparkKey()],
    board: preview?.board,
    marks: { ...marks, ...(target ? { ...traced, changes: preview?.changes } : {}) },
    dice: {
      open: offer.dice,
      chosen: die,
      ringed: true,
      note: t("pool.needs", { card: titleOf(stage.edition, card), cost: stage.edition.cards[card].cost }),
    },
    buttons: [
      cancelControl(stage),
      {
        id: "confirm",
        look: "main",
        disabled: !target,
        label: rich("aim.confirm", { die: dieInWords(die) }),
        act: () => target && stage.play([notation(card, die, target.words)]),
      },
    ],
  };
}

/** @param {Target} sample */
function wayToAim({ alien, cells, option }) {
  if (alien) return cells.length ? atAlienAndCell : atAlien;
  if (!cells.length) return atOption;
  return option ? atCell : atPair;
}

/** @param {string} card @param {string} die @param {string} words */
const notation = (card, die, words) => `${card} ${die} ${words}`.trim();

const sparkKey = () =>
  rich("aim.sparks", {
    spark: h("span.spark-key", null, sign("spark")),
    strong: h("span.spark-key.strong", null, sign("spark")),
  });

/** Turning and sliding: a tile, then which way. @param {Stage} stage @param {CardOffer} offer @returns {Aiming} */
function atCell(stage, { targets }) {
  const { target, cell } = stage.choice;
  const through = (/** @type {string | undefined} */ clicked) =>
    targets
      .filter(({ cells }) => cells.includes(clicked ?? ""))
      .sort((one, other) => OPTION_ORDER.indexOf(one.option ?? "") - OPTION_ORDER.indexOf(other.option ?? ""));
  const ways = through(cell);
  const sliding = Boolean(targets[0].line);
  const way = target && wayName(target.option ?? "");
  return {
    task: !target
      ? t(`aim.choose.${sliding ? "line" : "tile"}`)
      : target.line
        ? t("aim.slide", { line: lineName(target.line), way })
        : t("aim.turn", { cell, way }),
    marks: { sparks: sparks(targets, ({ cells }) => cells) },
    options:
      ways.length > 1 ? ways.map((each) => wayControl(each, each === target, () => choose(stage, each, cell))) : [],
    onCell(clicked) {
      const here = through(clicked);
      if (!here.length) return stage.refuse(t("refusal.hub_fixed"));
      // Another click on the same tile tries its next way.
      const next = here[(here.indexOf(/** @type {Target} */ (target)) + 1) % here.length];
      return choose(stage, clicked === cell ? next : best(here), clicked);
    },
  };
}

/** Exchanging: one tile, then the other. @param {Stage} stage @param {CardOffer} offer @returns {Aiming} */
function atPair(stage, { targets }) {
  const { target, cell, card = "", die = "" } = stage.choice;
  const pairs = targets.filter(({ cells }) => cells.includes(cell ?? ""));
  const partner = (/** @type {Target} */ { cells }) => cells.filter((other) => other !== cell);
  const second = { picked: [cell ?? ""], sparks: sparks(pairs, partner), lit: lit(pairs.flatMap(partner)) };
  return {
    task: target
      ? t("aim.exchange", { cell, other: partner(target)[0] })
      : cell
        ? t("aim.choose.second", { cell })
        : t("aim.choose.first"),
    marks: target ? {} : cell ? second : { sparks: sparks(targets, ({ cells }) => cells) },
    onCell(clicked) {
      const pair = pairs.find((each) => partner(each)[0] === clicked);
      if (pair) return choose(stage, pair, cell);
      if (clicked === cell) stage.choice = { card, die };
      else if (targets.some(({ cells }) => cells.includes(clicked))) stage.choice = { card, die, cell: clicked };
      else {
        const other = cell ?? targets[0].cells[0];
        return stage.explain(notation(card, die, [clicked, other].sort().join(" ")));
      }
    },
  };
}

/** Dashing. @param {Stage} stage @param {CardOffer} offer @returns {Aiming} */
function atAlien(stage, offer) {
  const { card = "", die = "" } = stage.choice;
  const seat = stage.board.turn;
  const take = (/** @type {string} */ colour) => {
    const paying = dieFor(offer, colour);
    if (paying) stage.choice = { card, die: paying };
    else return noDieFor(stage, colour, "");
  };
  const option = (/** @type {string} */ colour) =>
    alienControl(seat, colour, null, "", {
      on: colour === die[0],
      look: offer.dice.some((name) => name[0] === colour) ? "" : "faded",
      act: () => take(colour),
    });
  const steps = stage.edition.cards[card].steps ?? 0;
  const reach = Object.entries(stage.offers?.ranges[seat + die[0]].cells ?? {}).filter(([, cost]) => cost <= steps);
  return {
    task: t("aim.dash", { alien: alienName(die[0]), n: steps }),
    marks: {
      chosen: seat + die[0],
      lit: Object.fromEntries(reach.map(([cell, cost]) => [cell, { cost, faint: true }])),
    },
    options: COLOURS.map(option),
    onCell(cell) {
      const own = aliensOn(stage.board, cell).filter((alien) => alien.seat === seat);
      const next = own.at((own.findIndex((alien) => alien.colour === die[0]) + 1) % own.length);
      return next ? take(next.colour) : stage.refuse(t("aim.confirm_first"));
    },
  };
}

/** Beaming: an alien, then where to. @param {Stage} stage @param {CardOffer} offer @returns {Aiming} */
function atAlienAndCell(stage, offer) {
  const { target, alien, cell, card = "", die = "" } = stage.choice;
  const idOf = (/** @type {Target} */ each) => `${each.owner}${each.alien}`;
  const hops = offer.targets.filter((each) => idOf(each) === alien);
  const movableOn = (/** @type {string} */ place) => [
    ...new Set(offer.targets.filter(({ cells }) => cells[0] === place).map(idOf)),
  ];
  const take = (/** @type {string} */ id, /** @type {string} */ place) => {
    stage.choice = { card, alien: id, cell: place, die: dieFor(offer, id[1], die) };
  };
  const crowd = movableOn(cell ?? "");
  const option = (/** @type {string} */ id) => {
    const owner = stage.nameOf(Number(id[0]));
    return alienControl(Number(id[0]), id[1], owner, owner, {
      id: `beam-${id}`,
      on: id === alien,
      act: () => take(id, cell ?? ""),
    });
  };
  const end = alien ? 1 : 0;
  const choices = alien ? hops : offer.targets;
  const name = alien && alienName(alien[1]);
  return {
    task: target
      ? t("aim.beam", { alien: name, cell: target.cells[1] })
      : alien
        ? t("aim.choose.where", { alien: name })
        : t("aim.choose.alien"),
    marks: {
      chosen: alien,
      lit: lit(choices.map(({ cells }) => cells[end])),
      sparks: sparks(choices, ({ cells }) => [cells[end]]),
    },
    options: crowd.length > 1 ? crowd.map(option) : [],
    onCell(clicked) {
      const hop = hops.find(({ cells }) => cells[1] === clicked);
      const movable = movableOn(clicked);
      const [stuck] = aliensOn(stage.board, clicked);
      if (hop) return choose(stage, hop, cell);
      if (movable.length) return take(movable[(movable.indexOf(alien ?? "") + 1) % movable.length], clicked);
      if (alien) return stage.explain(notation(card, die, `${alien[0]} ${clicked}`));
      return stuck
        ? noDieFor(stage, stuck.colour, `${stuck.seat} ${clicked}`)
        : stage.refuse(t("aim.no_alien", { cell: clicked }));
    },
  };
}

/** An effect that names no cells: a button for each target. @param {Stage} stage @param {CardOffer} offer @returns {Aiming} */
function atOption(stage, offer) {
  const { target, card = "", die = "" } = stage.choice;
  const title = titleOf(stage.edition, card);
  const nameOf = (/** @type {Target} */ { colour, words }) =>
    [colour && alienName(colour), words].filter(Boolean).join(" ");
  const option = (/** @type {Target} */ each) => ({
    id: `way-${each.colour ?? ""}${each.words}`,
    on: each === target,
    label: [each.colour && bead(each.colour), h("b", null, nameOf(each) || title)],
    act() {
      if (each.colour) stage.choice.die = dieFor(offer, each.colour, die);
      return choose(stage, each, undefined);
    },
  });
  return {
    task: target ? t("aim.option", { card: title, option: nameOf(target) }) : t("aim.choose.option", { card: title }),
    options: offer.targets.map(option),
    onCell: () => stage.refuse(t("aim.by_button")),
  };
}

/** A die of this colour that pays: `held`, if it is one. @param {CardOffer} offer @param {string} colour @param {string} [held] */
const dieFor = (offer, colour, held) => (held?.[0] === colour ? held : offer.dice.find((name) => name[0] === colour));

/** Says why the chosen card cannot be played on an alien of this colour. @param {Stage} stage @param {string} colour @param {string} words */
function noDieFor(stage, colour, words) {
  const card = stage.choice.card ?? "";
  const highest = stage.offers?.dice.findLast((name) => name[0] === colour && !isMoveDie(name));
  return highest
    ? stage.explain(notation(card, highest, words))
    : stage.refuse(t("aim.no_die", { alien: alienName(colour) }));
}

/** @param {Stage} stage @param {Target} target @param {string | undefined} cell */
async function choose(stage, target, cell) {
  const choice = { ...stage.choice, target, cell };
  stage.choice = choice;
  const preview = await stage.ask(notation(choice.card ?? "", choice.die ?? "", target.words));
  if (stage.choice.target !== target) return;
  stage.choice.preview = preview;
  redraw();
  animateTiles(target);
}

/** @param {Target[]} targets */
const best = (targets) => targets.reduce((one, other) => (other.spark > one.spark ? other : one));

/** @param {string[]} cells */
const lit = (cells) => Object.fromEntries(cells.map((cell) => [cell, {}]));

/** The brightest spark of each cell. @param {Target[]} targets @param {(target: Target) => string[]} cellsOf */
function sparks(targets, cellsOf) {
  /** @type {Record<string, number>} */
  const levels = {};
  for (const target of targets)
    for (const cell of cellsOf(target)) levels[cell] = Math.max(levels[cell] ?? 0, target.spark);
  return levels;
}

/** @param {string} option */
const wayName = (option) => t(`way.${option}`);

/** @param {Target} target @param {boolean} on @param {() => unknown} act @returns {Control} */
function wayControl({ option = "", quarters, line, spark }, on, act) {
  const picture = quarters ? pictogram(option) : line && h(`span.toward-${option}`, null, sign("arrow"));
  const name = quarters ? t(`option.${option}`) : capital(wayName(option));
  const mark = spark > 0 && h("span.spark-key.corner", { class: { strong: spark > 1 } }, sign("spark"));
  return { id: `way-${option}`, on, act, label: [picture, h("b", null, name), mark] };
}
