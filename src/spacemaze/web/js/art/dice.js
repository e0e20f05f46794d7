// Dice, drawn.

import { h } from "../lib/dom.js";
import { dieName, feetOf, isMoveDie } from "../text/dice.js";
import { picture, use } from "./signs.js";

/** @param {string} die @param {string} [unspent] the feet of a move die that are still to be used */
export function dieArt(die, unspent = die) {
  if (!isMoveDie(die)) return picture("die", 44, use("die-action", { class: die[0] }), h("text", { y: 15 }, die[1]));
  const across = Math.ceil(Math.sqrt(die.length));
  const down = Math.ceil(die.length / across);
  const pitch = 38 / Math.max(across, 2);
  const feet = [...die].map((colour, index) => {
    const x = ((index % across) - (across - 1) / 2) * pitch;
    const y = (Math.floor(index / across) - (down - 1) / 2) * pitch;
    const spent = feetOf(die.slice(index), colour) > feetOf(unspent, colour);
    return use("foot", {
      class: colour,
      transform: `translate(${x} ${y}) scale(${pitch / 23})`,
      opacity: spent ? 0.25 : 1,
    });
  });
  return picture("die", 44, use("die-move"), feet);
}

/** A die among the words of a button. @param {string} die */
export const dieInWords = (die) => [dieArt(die), h("span.unseen", null, ` ${dieName(die)} `)];
