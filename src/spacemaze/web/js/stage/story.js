// The game in plain words: one sentence for each turn.

/** @import { Child } from "../lib/dom.js" */
/** @import { Entry } from "../types.js" */
/** @import { Stage } from "./stage.js" */

import { titleOf } from "../art/cards.js";
import { dieName } from "../art/dice.js";
import { h } from "../lib/dom.js";
import { alienName, has, rich, t } from "../lib/words.js";

const STARTS_A_LINE = ["roll", "move", "skip", "play", "discard", "notice"];
const GOING = ["walk", "enter"];

/** @param {Entry[]} story @returns {Entry[][]} */
export function turnsOf(story) {
  /** @type {Entry[][]} */
  const turns = [];
  for (const entry of story) {
    const last = turns.at(-1);
    if (!last || STARTS_A_LINE.includes(entry.kind) || last[0].kind === "notice") turns.push([entry]);
    else last.push(entry);
  }
  return turns;
}

/** One turn, with its player's name in bold. @param {Stage} stage @param {Entry[]} turn @returns {Child} */
export function line(stage, turn) {
  const [first] = turn;
  const name = h("b", null, stage.nameOf(first.seat));
  if (first.kind === "roll") return t("log.roll", { n: first.round });
  if (first.kind === "notice") return has(`notice.${first.what}`) && rich(`notice.${first.what}`, { name });
  const told = deeds(stage, turn);
  return told && rich("log.line", { name: stage.isYou(first.seat) ? h("b", null, t("you")) : name, deeds: told });
}

/** One entry, as plain text. @param {Stage} stage @param {Entry} entry */
export const sentence = (stage, entry) => textOf(line(stage, [entry]));

/** @param {Child} child @returns {string} */
export function textOf(child) {
  if (Array.isArray(child)) return child.map(textOf).join("");
  return child && typeof child === "object" ? textOf(child.children) : `${child || ""}`;
}

/** @param {Stage} stage @param {Entry[]} turn @param {string} [mood] `log` tells what was done, `plan` what to do */
export function deeds(stage, turn, mood = "log") {
  const told = turn.filter((entry, index) => {
    const next = turn[index + 1];
    if (GOING.includes(entry.kind)) return !(next?.kind === "walk" && next.alien === entry.alien);
    // In the log, the steps speak for their die.
    return entry.kind !== "end" && !(mood === "log" && entry.kind === "move" && next && next.kind !== "end");
  });
  const idle = turn.length === 2 && turn[0].kind === "move" && turn[1].kind === "end";
  const phrases = told.map((entry) => {
    const [key, params] = phrase(stage, entry);
    const said = idle ? "idle" : key;
    const words = mood === "log" ? t(`log.${said}`, params) : t(`plan.${said}`, params);
    return entry.tokens ? t("log.tokens", { deed: words, n: entry.tokens }) : words;
  });
  const last = phrases.pop() ?? "";
  return phrases.length ? t("log.then", { before: phrases.join(", "), last }) : last;
}

/** @param {Stage} stage @param {Entry} entry @returns {[string, Record<string, string | undefined>]} */
function phrase(stage, entry) {
  const params = {
    alien: entry.alien && alienName(entry.alien),
    to: entry.to && alienName(entry.to),
    cell: entry.cell ?? entry.cells?.[0],
    other: entry.cells?.[1],
    owner: entry.owner === undefined ? "" : stage.nameOf(entry.owner),
    card: entry.card && titleOf(stage.edition, entry.card),
    die: entry.die && dieName(entry.die),
  };
  if (entry.kind === "grab" && entry.owner !== undefined) return [stage.isYou(entry.owner) ? "rob_you" : "rob", params];
  if (entry.kind !== "play") return [entry.kind, params];
  if (entry.quarters) return ["turn", { ...params, way: t(`way.${entry.option}`) }];
  if (entry.line) return ["slide", { ...params, line: lineName(entry.line), way: t(`way.${entry.option}`) }];
  if (entry.moves) return ["exchange", params];
  return [entry.cells?.length === 2 ? "beam" : "play", params];
}

/** @param {string} name a file's letter or a rank's number */
export const lineName = (name) => (/\d/.test(name) ? t("line.rank", { name }) : t("line.file", { name }));
