// Form controls, each with its label.

/** @import { Child } from "../lib/dom.js" */

import { h } from "../lib/dom.js";
import { t } from "../text/words.js";
import { toast } from "./messages.js";

/** @param {Event} event */
export const input = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @param {string} label @param {Child} control */
export const field = (label, control) => h("label.field", null, h("span", null, label), control);

/**
 * @param {string} name @param {string | number} value @param {[string | number, string][]} options
 * @param {(value: string) => unknown} set @param {string} [label] where no visible label names it
 */
export function select(name, value, options, set, label) {
  return h(
    "select",
    { name, value, "aria-label": label, onchange: (/** @type {Event} */ event) => set(input(event).value) },
    options.map(([option, text]) => h("option", { key: option, value: option }, text)),
  );
}

/**
 * A few choices side by side.
 * @param {string} name @param {string} label @param {string | number} value
 * @param {[string | number, string][]} options @param {(value: string) => unknown} set
 */
export function segments(name, label, value, options, set) {
  const segment = (/** @type {[string | number, string]} */ [option, text]) =>
    h(
      "label",
      { key: option },
      h("input", { type: "radio", name, value: option, checked: option === value, onchange: () => set(`${option}`) }),
      h("span", null, text),
    );
  return h(
    "div.field",
    { role: "radiogroup", "aria-label": label },
    h("span", null, label),
    h("div.segments", null, options.map(segment)),
  );
}

/** @param {string} name @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} set */
export function toggle(name, label, checked, set) {
  const onchange = (/** @type {Event} */ event) => set(input(event).checked);
  return h("label.toggle", null, h("input", { type: "checkbox", name, checked, onchange }), h("span", null, label));
}

/** @param {string} name @param {string} label @param {string} accept @param {(file: File) => unknown} take */
export function filePicker(name, label, accept, take) {
  const onchange = async (/** @type {Event} */ event) => {
    const chosen = input(event).files?.[0];
    if (chosen) await take(chosen);
    input(event).value = ""; // so that the same file can be chosen again, once it is mended
  };
  return h("label.button", null, h("input.unseen", { type: "file", name, accept, onchange }), label);
}

/** @param {string} name @param {string} value @param {(value: string) => unknown} set @param {Record<string, unknown>} [more] */
export const textInput = (name, value, set, more) =>
  h("input", {
    name,
    value,
    autocomplete: "off",
    oninput: (/** @type {Event} */ event) => set(input(event).value),
    ...more,
  });

/** Text to pass on. @param {string} name @param {string} label @param {string} link */
export function copyField(name, label, link) {
  const copy = async (/** @type {Event} */ event) => {
    input(event).parentElement?.querySelector("input")?.select();
    // Over plain http there is no clipboard API, but the old command still copies the selection.
    const copied =
      document.execCommand("copy") ||
      (await navigator.clipboard?.writeText(link).then(
        () => true,
        () => false,
      ));
    toast(copied ? t("copy.done") : t("copy.by_hand"));
  };
  return h(
    "div.copy",
    null,
    h("input", {
      name,
      readonly: true,
      value: link,
      "aria-label": label,
      onfocus: (/** @type {Event} */ event) => input(event).select(),
    }),
    h("button", { type: "button", "data-id": `copy-${name}`, onclick: copy }, t("copy")),
  );
}
