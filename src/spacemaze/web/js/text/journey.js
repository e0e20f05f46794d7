// The journey in words: what a step is called, and what a star asks.

/** @import { StarState, Step } from "protocol" */

import { t } from "./words.js";

/** @param {string} id */
export const missionTitle = (id) => t(`mission.${id}`);

/** @param {Step} step */
export const stepTitle = ({ id, kind }) => t(`${kind}.${id}`);

/** @param {StarState} star */
export function starText({ condition, n, unaided }) {
  const asked = t(`star.${condition}`, { n });
  return unaided ? t("star.unaided", { asked }) : asked;
}
