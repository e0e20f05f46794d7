// Dice, as the notation spells them and in words.

import { list, t } from "./words.js";

export const COLOURS = ["g", "o", "p"];

/** @param {string} die as `g4` or `ggop` */
export const isMoveDie = (die) => !/\d/.test(die);

/** @param {string} feet @param {string} colour */
export const feetOf = (feet, colour) => feet.split(colour).length - 1;

/** @param {string} die */
export function dieName(die) {
  if (!isMoveDie(die)) return t(`die.action.${die[0]}`, { value: die[1] });
  const colours = COLOURS.filter((colour) => die.includes(colour));
  return t("die.move", { feet: list(colours.map((colour) => t(`die.feet.${colour}`, { n: feetOf(die, colour) }))) });
}
