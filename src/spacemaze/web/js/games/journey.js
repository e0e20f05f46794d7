// Going along the journey.

/** @import { Step } from "protocol" */
/** @import { Control } from "../ui/button.js" */

import { stepTitle } from "../text/journey.js";
import { t } from "../text/words.js";

/** @param {string} [id] of a step. With none, the map's own address */
export const onTheMap = (id) => (id ? `#/missions/${id}` : "#/missions");

/** @param {Step | null} step none once the journey is done @returns {Control} */
export const onwardControl = (step) => ({
  id: "next",
  look: "main",
  label: step ? t("journey.onward", { title: stepTitle(step) }) : t("journey.to_map"),
  act: () => (location.hash = onTheMap(step?.id)),
});
