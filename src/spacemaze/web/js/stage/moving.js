// Spending steps: choose an alien, and click where it should go or what it should do.

/** @import { Offers, Route } from "protocol" */
/** @import { Control } from "../ui/button.js" */
/** @import { Prompt } from "./controls.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Skill } from "./tips.js" */

import { bead, foot, sign } from "../art/signs.js";
import { alienOf, aliensOn } from "../board/geometry.js";
import { h } from "../lib/dom.js";
import { COLOURS, feetOf } from "../text/dice.js";
import { why } from "../text/reasons.js";
import { alienName, t } from "../text/words.js";
import { alienControl, headline, nextAlienOn, undoControl } from "./controls.js";
import { hasLearned } from "./tips.js";

/** What it would be a pity to leave undone, the greatest pity first. */
const PRIZES = ["board", "grab", "display"];
/** @type {Skill[]} */
const TIPS = ["board", "grab", "rob", "give", "carry", "display"];

/** @param {Stage} stage @param {Offers} offers @returns {Prompt} */
export function moving(stage, offers) {
  const seat = stage.board.turn;
  const prize = prizeLeft(offers);
  if (stage.selection.choice.ending && prize) return askBeforeEnding(stage, prize);

  const colour = colourInHand(stage, offers);
  const routes = offers.routes[colour] ?? [];
  const walks = routes.filter((route) => route.kind === "walk");
  const deeds = routes.filter((route) => route.kind !== "walk");
  const end = () => (prize ? stage.selection.choose({ ending: true }) : stage.play(["end"]));
  const onUfo = colour && !alienOf(stage.board, seat + colour).cell;
  const state = onUfo ? "enter" : walks.length ? "walk" : colour ? "deed" : stage.board.steps ? "stuck" : "spent";
  return {
    title: headline(stage, colour ? t("move.task", { alien: alienName(colour) }) : t("move.task.end")),
    note:
      (hasLearned("walk") && tip(stage, colour, routes)) ||
      ((!hasLearned("walk") || state === "deed" || state === "stuck") && t(`move.note.${state}`)),
    options: COLOURS.map((each) => alienOption(stage, offers, each, each === colour)),
    buttons: [
      ...undoControl(stage),
      ...deeds.map((route) => deedControl(stage, colour, route)),
      { id: "end", look: "main", label: t("move.end"), act: end },
    ],
    marks: {
      chosen: colour && seat + colour,
      lit: Object.fromEntries(walks.map(({ cell, cost }) => [cell, { cost }])),
      bubbles: deeds.map((route) => ({ ...route, label: deedName(route), act: () => follow(stage, colour, route) })),
    },
    onCell: (cell) => clickCell(stage, offers, colour, cell),
    onAlien: (alien) => (Number(alien[0]) === seat ? takeAlien(stage, offers, alien[1]) : stage.inspect(alien)),
  };
}

/** The colour that the player chose, while it can move; else the likeliest. @param {Stage} stage @param {Offers} offers */
function colourInHand({ board, selection: { colour: chosen } }, offers) {
  if (offers.routes[chosen]?.length) return chosen;
  const prize = prizeLeft(offers);
  if (prize && prize.route.kind !== "display") return prize.colour;
  const carrier = COLOURS.filter((colour) => board.carrier === board.turn + colour);
  const walkers = COLOURS.filter((colour) => offers.routes[colour].some(({ kind }) => kind === "walk"));
  return [...carrier, ...walkers, ...COLOURS].find((colour) => offers.routes[colour].length) ?? "";
}

/** To move an alien is to choose it. @param {Stage} stage @param {string} colour @param {Route} route */
function follow(stage, colour, route) {
  stage.selection.move(colour);
  return stage.play(route.actions, "walk", skillOf(stage, colour, route));
}

/** @param {Stage} stage @param {string} colour @param {Route} route @returns {Skill} */
function skillOf({ board }, colour, { kind }) {
  if (kind === "grab") return board.carrier ? "rob" : "grab";
  if (kind === "walk" || kind === "enter") return board.carrier === board.turn + colour ? "carry" : "walk";
  return kind;
}

/** The rule that matters most to this alien now, of those that the player has hardly used.
 * @param {Stage} stage @param {string} colour @param {Route[]} routes */
function tip(stage, colour, routes) {
  const open = routes.filter(({ draws }) => draws !== false).map((route) => skillOf(stage, colour, route));
  const skill = TIPS.find((each) => open.includes(each) && !hasLearned(each));
  if (skill) return t(`tip.${skill}`, { dock: stage.board.players[stage.board.turn].dock });
  return open.includes("walk") && !stage.board.carrier && !hasLearned("grab") && t("tip.seek");
}

/** @param {Offers} offers */
function prizeLeft(offers) {
  const all = COLOURS.flatMap((colour) => offers.routes[colour].map((route) => ({ colour, route })));
  return PRIZES.flatMap((kind) => all.filter(({ route }) => route.kind === kind && route.draws !== false))[0];
}

/** @param {Stage} stage @param {{colour: string, route: Route}} prize @returns {Prompt} */
function askBeforeEnding(stage, { colour, route }) {
  const goOn = () => {
    stage.selection.choose({});
    stage.selection.move(colour);
  };
  return {
    title: headline(stage, t("move.really")),
    note: [
      stage.board.steps && `${t("move.unspent", { n: stage.board.steps.length })} `,
      t(`move.still.${route.kind}`, { alien: alienName(colour) }),
    ],
    marks: { chosen: stage.board.turn + colour, picked: [route.cell] },
    buttons: [
      { id: "end-anyway", label: t("move.end_anyway"), act: () => stage.play(["end"]) },
      { id: "cancel", look: "main", label: t("move.go_on"), act: goOn },
    ],
    onCell: goOn,
  };
}

/** @param {Stage} stage @param {Offers} offers @param {string} colour @param {boolean} on */
function alienOption(stage, offers, colour, on) {
  const n = feetOf(stage.board.steps, colour);
  const feet = n > 3 ? [foot(colour), `×${n}`] : Array.from({ length: n }, () => foot(colour));
  return alienControl(stage.board.turn, colour, n ? feet : t("move.none_left"), t("steps", { n }), {
    on,
    look: offers.routes[colour].length ? "" : "faded",
    act: () => takeAlien(stage, offers, colour),
  });
}

/** Pressing an alien that can do nothing, or the chosen one again, says what bars it. @param {Stage} stage @param {Offers} offers @param {string} colour */
function takeAlien(stage, offers, colour) {
  const barred = offers.barred[colour];
  if (offers.routes[colour].length) {
    if (barred && stage.selection.colour === colour) stage.refuse(why(barred));
    return stage.selection.move(colour);
  }
  const hemmedIn = !barred?.params.alien && t("move.hemmed_in", { alien: alienName(colour) });
  stage.refuse([hemmedIn, barred && why(barred)].filter(Boolean).join(" "));
}

/** @param {Stage} stage @param {Offers} offers @param {string} colour @param {string} cell */
async function clickCell(stage, offers, colour, cell) {
  const { board } = stage;
  const walk = offers.routes[colour]?.find((route) => route.kind === "walk" && route.cell === cell);
  if (walk) return follow(stage, colour, walk);
  const team = aliensOn(board, cell).filter((alien) => alien.seat === board.turn);
  const own = team.filter((alien) => offers.routes[alien.colour].length);
  if (own.length)
    return takeAlien(stage, offers, own[(own.findIndex((alien) => alien.colour === colour) + 1) % own.length].colour);
  const { refusal } = colour ? await stage.ask(`${colour} ${cell}`) : { refusal: undefined };
  const tooFar = !refusal || refusal.code === "not_neighbours" || refusal.code === "on_ufo";
  if (!tooFar) return stage.refuse(why(refusal));
  if (team.length) return takeAlien(stage, offers, team[0].colour);
  if (aliensOn(board, cell).length) return stage.inspect(nextAlienOn(board, cell, null));
  const n = feetOf(board.steps, colour);
  stage.refuse(colour ? t("move.too_far", { alien: alienName(colour), cell, n }) : t("move.note.spent"));
}

/** @param {Route} route */
const deedName = ({ kind, draws }) => (kind === "display" && !draws ? t("deed.display_only") : t(`deed.${kind}`));

/** @param {Stage} stage @param {string} colour @param {Route} route @returns {Control} */
function deedControl(stage, colour, route) {
  const price = route.cost ? t("steps", { n: route.cost }) : t("deed.free");
  return {
    id: route.kind + (route.to ? `-${route.to}` : ""),
    look: "offer",
    label: [
      h("span", null, deedName(route)),
      route.cost > 0 && h("span.price", { "aria-hidden": true }, route.to && bead(route.to), sign("foot"), route.cost),
      h("span.unseen", null, ` ${[route.to && alienName(route.to), route.cell, price].filter(Boolean).join(", ")}`),
    ],
    act: () => follow(stage, colour, route),
  };
}
