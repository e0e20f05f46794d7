// Each rival's portrait: its captain, in the hat that it is known by, and its crew.

import { h } from "../lib/dom.js";
import { about } from "../net/host.js";
import { COLOURS } from "../text/dice.js";
import { picture, use } from "./signs.js";

/** @param {string} bot @param {"glad" | "startled" | "thinking"} [mood] */
export function rivalPortrait(bot, mood) {
  const rung = about.ladder.indexOf(bot);
  const shape = ["round", "square"][Math.abs(rung) % 2];
  const colour = (/** @type {number} */ offset) => COLOURS[(rung + 3 + offset) % 3];
  return picture(
    "rival-portrait",
    84,
    h("circle", { r: 42, fill: `hsl(${200 + 36 * rung} 45% 26%)` }),
    [-1, 1].map((side) =>
      use(`alien-${shape}`, {
        class: colour(side),
        transform: `translate(${25 * side} 17) rotate(${14 * side}) scale(.52)`,
      }),
    ),
    h(
      "g",
      { transform: "translate(0 10) scale(1.08)" },
      h(
        "g.captain",
        { class: [colour(0), mood].filter(Boolean).join(" ") },
        use(`alien-${shape}`),
        mood && use(`mood-${mood}`),
        rung >= 0 && use(`hat-${rung}`),
      ),
    ),
  );
}
