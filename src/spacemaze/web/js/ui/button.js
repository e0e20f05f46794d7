// A button, from its description.

/** @import { Child } from "../lib/dom.js" */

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
