// The end of a mission: its stars, and where to go next.

/** @import { Ending, MissionState } from "protocol" */
/** @import { Prompt } from "../stage/controls.js" */
/** @import { Stage } from "../stage/stage.js" */
/** @import { Control } from "../ui/button.js" */
/** @import { Connection } from "./connection.js" */

import { starRow } from "../art/journey.js";
import { startMission } from "../games/entering.js";
import { onTheMap, onwardControl } from "../games/journey.js";
import { andRedraw, h } from "../lib/dom.js";
import { sound } from "../lib/sound.js";
import { isComplete, starList } from "../panels/mission.js";
import { lastWord } from "../panels/talk.js";
import { resultLine } from "../stage/controls.js";
import { t } from "../text/words.js";
import { button } from "../ui/button.js";
import { openDialog } from "../ui/dialogs.js";
import { attempt } from "../ui/messages.js";
import { reviewControl } from "./ending.js";

/** @param {MissionState} mission */
const verdict = (mission) => (isComplete(mission) ? t("mission.complete") : t("mission.failed"));

/** @param {MissionState} mission @returns {Control} */
const againControl = (mission) => ({
  id: "try-again",
  look: isComplete(mission) ? "" : "main",
  label: t("mission.try_again"),
  act: () => attempt(() => startMission(mission.id)),
});

/** @param {Stage} stage @param {MissionState} mission */
function cause(stage, mission) {
  const { round, winner } = stage.playback.board;
  if (mission.rounds !== null && round > mission.rounds)
    return isComplete(mission) ? t("mission.held_out") : t("mission.out_of_rounds");
  return winner === null ? t("mission.given_up") : `${resultLine(stage)} ${t("end.rounds", { n: round })}`;
}

/** @param {Stage} stage @param {Connection} link @param {MissionState} mission @returns {Prompt} */
export const missionEndPrompt = (stage, link, mission) => ({
  title: h("b", null, verdict(mission)),
  note: cause(stage, mission),
  buttons: [reviewControl(link), ...(stage.mine.length ? [againControl(mission), onwardControl(null)] : [])],
});

/** @param {Stage} stage @param {Connection} link @param {MissionState} mission @param {boolean} fresh whether it has just ended */
export function openMissionEnding(stage, link, mission, fresh) {
  const complete = isComplete(mission);
  /** The buttons wait for it, so that none takes another's place. @type {Ending["onward"] | undefined} */
  let onward;
  link.ask("ending", {}).then(
    (found) => andRedraw(() => (onward = found.onward)),
    () => andRedraw(() => (onward = null)),
  );
  if (fresh) sound(complete ? "win" : "loss");
  const buttons = () => [
    complete && onward && button(onwardControl(onward)),
    button(againControl(mission)),
    button(reviewControl(link)),
    h("a.button", { href: onTheMap() }, t("journey.to_map")),
  ];
  const body = () => [
    h("div.result", { class: complete ? "won" : "lost" }, starRow(mission.stars.map(({ mark }) => mark === "earned"))),
    h("p", null, cause(stage, mission)),
    starList(mission.stars),
    lastWord(stage, link.id, complete),
    h("div.submit", null, onward !== undefined && stage.mine.length > 0 && buttons()),
  ];
  openDialog("ending", () => verdict(mission), body);
}
