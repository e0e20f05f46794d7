// The log: each turn in plain words, the newest last.

/** @import { Stage } from "../stage/stage.js" */

import { emblem } from "../art/signs.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { line, turnsOf } from "../stage/story.js";

/** @type {WeakMap<Element, string>} */
const scrolledFor = new WeakMap();

/** A list that shows its end whenever it grows. @param {string} classes @param {string} label @param {string} mark @param {import("../lib/dom.js").Child} items */
export function feed(classes, label, mark, items) {
  const after = (/** @type {Element} */ element) => {
    if (scrolledFor.get(element) === mark) return;
    scrolledFor.set(element, mark);
    requestAnimationFrame(() => element.scrollTo(0, element.scrollHeight));
  };
  return h(`ol.feed.${classes}`, { tabindex: 0, "aria-label": label, after }, items);
}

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
