// A mission at the table: what it asks, what help costs, and starting it again.

/** @import { MissionState } from "protocol" */
/** @import { Control } from "../ui/button.js" */

import { sign } from "../art/signs.js";
import { startMission } from "../games/entering.js";
import { onTheMap } from "../games/journey.js";
import { h } from "../lib/dom.js";
import { ask } from "../net/host.js";
import { starList, twist } from "../panels/mission.js";
import { scrolling } from "../panels/scrolling.js";
import { missionTitle } from "../text/journey.js";
import { t } from "../text/words.js";
import { confirmFirst, openDialog } from "../ui/dialogs.js";
import { menuItem, menuLink } from "../ui/menu.js";

/** @param {MissionState} mission */
export const missionPanel = ({ id, stars }) =>
  h(
    "section.mission-terms.panel",
    { "aria-labelledby": "mission-title" },
    h("h2", { id: "mission-title" }, missionTitle(id)),
    scrolling("div", null, twist(id), starList(stars)),
  );

/** @param {() => MissionState} current @param {string} table @returns {Control} */
export function missionTool(current, table) {
  const { id } = current();
  const body = () => [twist(id), starList(current().stars), h("div.menu-items", null, missionItems(current(), table))];
  return {
    id: "mission",
    name: t("mission.terms"),
    label: sign("star"),
    act: () => openDialog("mission-terms", () => missionTitle(id), body),
  };
}

/** @param {MissionState} mission @param {string} table */
export function missionItems({ id, stars }, table) {
  const again = async () => {
    await startMission(id, true);
    await ask("resign", {}, { table });
  };
  return [
    menuLink(onTheMap(), t("journey.to_map")),
    stars[0].mark === "open" &&
      menuItem("start-again", t("again"), () => confirmFirst(t("mission.again.ask"), t("again"), again)),
  ];
}

/** A hint, or a turn taken back. It asks first if that would cost a star.
 * @param {MissionState | undefined} mission @param {string} label @param {() => unknown} act */
export const withAid = (mission, label, act) =>
  mission?.stars.some(({ unaided, mark }) => unaided && mark === "open")
    ? confirmFirst(t("mission.aid.ask"), label, act)
    : act();
