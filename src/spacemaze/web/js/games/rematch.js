// The rematch, as each screen of a finished game offers it. Nobody is taken there until they ask.

/** @import { State } from "protocol" */
/** @import { Control } from "../ui/button.js" */

import { andRedraw, h } from "../lib/dom.js";
import { ask } from "../net/host.js";
import { t } from "../text/words.js";
import { closableBar } from "../ui/banner.js";
import { button } from "../ui/button.js";
import { attempt, toast } from "../ui/messages.js";
import { enter } from "./entering.js";

/** @param {State | null} state @param {AbortSignal} signal @returns {Control[]} */
export function rematchControls(state, signal) {
  if (!state?.result || state.mission) return [];
  const { id, rematch, mine } = state;
  const toRematch = { id: "rematch", look: "main", label: t("end.to_rematch") };
  if (!mine.length) return rematch ? [{ ...toRematch, act: () => enter({ id: rematch }) }] : [];
  const again = (/** @type {boolean} */ same_maze) => () =>
    attempt(async () => {
      enter(await ask("rematch", { same_maze }, { table: id, signal }));
      addEventListener("hashchange", () => andRedraw(() => toast(t("end.moved"))), { once: true });
    });
  // It is asked for even so, since one that was deleted is made again.
  return [
    { ...toRematch, label: rematch ? toRematch.label : t("end.rematch"), act: again(false) },
    // It stays, so that its neighbours keep their places.
    { id: "same-maze", label: t("end.same_maze"), act: again(true), disabled: Boolean(rematch) },
  ];
}

/** Once someone has asked for it. @param {State | null} state @param {AbortSignal} signal */
export const rematchBanner = (state, signal) =>
  state?.rematch &&
  closableBar(state.id, "rematch", t("end.rematch_made"), ...rematchControls(state, signal).slice(0, 1));

/** For a dialog that covers the banner. @param {State | null} state @param {AbortSignal} signal */
export const rematchOffer = (state, signal) =>
  state?.rematch &&
  h(
    "p.rematch-offer",
    { role: "status" },
    t("end.rematch_made"),
    rematchControls(state, signal).slice(0, 1).map(button),
  );
