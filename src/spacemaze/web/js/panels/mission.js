// What a mission asks: its twist, its goal and its stars.

/** @import { MissionState, StarState } from "protocol" */

import { star } from "../art/journey.js";
import { h } from "../lib/dom.js";
import { starText } from "../text/journey.js";
import { t } from "../text/words.js";

/** The conditions of which it helps to see the count. */
const COUNTED = ["few_cards", "robberies", "hand_overs", "draws", "deliveries"];

/** @param {string} id */
export const twist = (id) => h("p.twist", null, t(`mission.${id}.twist`));

/** @param {StarState[]} stars */
export function starList(stars) {
  const item = (/** @type {StarState} */ each) => {
    const { mark, condition, so_far, n } = each;
    return h(
      "li",
      { class: mark },
      star(mark === "earned"),
      h(
        "span",
        null,
        starText(each),
        mark === "open" && so_far > 0 && COUNTED.includes(condition) && h("b", null, ` ${Math.min(so_far, n)}/${n}`),
        mark !== "open" && h("span.unseen", null, ` (${t(`star.is.${mark}`)})`),
      ),
    );
  };
  // Once the goal is missed, so are all, whatever was done for them.
  return stars[0].mark === "missed"
    ? [h("ol.star-list", null, item(stars[0])), h("p.quiet", null, t("mission.goal_first"))]
    : [
        h("ol.star-list", null, stars.map(item)),
        stars.some(({ forfeited }) => forfeited) && h("p.quiet.forfeited", null, t("mission.aided")),
      ];
}

/** @param {MissionState} mission */
export const isComplete = ({ stars }) => stars[0].mark === "earned";
