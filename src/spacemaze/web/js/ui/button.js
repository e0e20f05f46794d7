// A button, from its description.

/** @import { Child } from "../lib/dom.js" */

import { sign } from "../art/signs.js";
import { h } from "../lib/dom.js";

/**
 * @typedef {object} Control
 * @property {string} id
 * @property {Child} label
 * @property {() => unknown} act
 * @property {string} [look] `main`, `offer`, `quiet` or `faded`
 * @property {boolean} [on] whether an option is the chosen one
 * @property {string} [name] its spoken name, if the label is not enough
 * @property {boolean} [disabled]
 */

/** @param {Control} control */
export function button({ id, label, act, look, on, name, disabled }) {
  return h(
    "button",
    {
      key: id,
      type: "button",
      class: look ?? "",
      "data-id": id,
      "aria-pressed": on,
      "aria-label": name,
      title: look === "icon" ? name : null,
      disabled,
      onclick: () => act(),
    },
    label,
  );
}

/** A label whose words a small screen can leave out. @param {string} name of its sign @param {string} words */
export const signed = (name, words) => ({ name: words, label: [sign(name), h("span.word", null, words)] });
