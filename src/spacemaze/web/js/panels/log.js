// The log: each turn in plain words, the newest last.

/** @import { Stage } from "../stage/stage.js" */

import { emblem } from "../art/signs.js";
import { h } from "../lib/dom.js";
import { line, turnsOf } from "../text/story.js";
import { t } from "../text/words.js";
import { openDialog } from "../ui/dialogs.js";
import { feed } from "../ui/feed.js";

/** @param {Stage} stage @param {number} [most] how many of the latest entries to tell */
export function logLines(stage, most = Number.POSITIVE_INFINITY) {
  const all = turnsOf(stage.story);
  const skipped = Math.max(0, all.length - most);
  const items = all.slice(skipped).map((turn, index) => {
    const notable = turn.some(({ kind }) => ["grab", "board"].includes(kind));
    const words = line(stage, turn);
    const rolled = turn[0].kind === "roll";
    return (
      words &&
      h(
        "li",
        { key: skipped + index, class: { notable, rolled } },
        !rolled && emblem(turn[0].seat),
        h("span", null, words),
      )
    );
  });
  return feed("turns", t("log"), `${stage.story.length}`, items);
}

/** @param {Stage} stage */
export function openLog(stage) {
  openDialog(
    "whole-log",
    () => t("log"),
    () => logLines(stage),
  );
}
