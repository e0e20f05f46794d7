// A list that shows its end whenever it grows.

/** @import { Child } from "../lib/dom.js" */

import { h } from "../lib/dom.js";

/** @type {WeakMap<Element, string>} */
const scrolledFor = new WeakMap();

/** @param {string} classes @param {string} label @param {string} mark @param {Child} items */
export function feed(classes, label, mark, items) {
  const after = (/** @type {Element} */ element) => {
    if (scrolledFor.get(element) === mark) return;
    scrolledFor.set(element, mark);
    requestAnimationFrame(() => element.scrollTo(0, element.scrollHeight));
  };
  return h(`ol.feed.${classes}`, { tabindex: 0, "aria-label": label, after }, items);
}
