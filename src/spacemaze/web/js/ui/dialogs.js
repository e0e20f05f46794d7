// Dialogs, above the screen.

/** @import { Child } from "../lib/dom.js" */

import { sign } from "../art/signs.js";
import { h } from "../lib/dom.js";
import { t } from "../text/words.js";
import { announcements, attempt, toastView } from "./messages.js";

/** @typedef {{id: string, title: () => string, body: () => Child, element?: HTMLDialogElement}} Dialog */

/** @type {Dialog[]} */
let dialogs = [];

/** @param {string} id also its class @param {() => string} title @param {() => Child} body */
export function openDialog(id, title, body) {
  if (!dialogs.some((dialog) => dialog.id === id)) dialogs.push({ id, title, body });
}

/** @param {string} [id] with none, every dialog */
export function closeDialog(id) {
  const closing = dialogs.filter((dialog) => id === undefined || dialog.id === id);
  dialogs = dialogs.filter((dialog) => !closing.includes(dialog));
  // Closing, and not just removing, gives the focus back to where it was.
  for (const dialog of closing.reverse()) dialog.element?.close();
}

/** @param {string} [id] with none, any */
export const dialogIsOpen = (id) => dialogs.some((dialog) => id === undefined || dialog.id === id);

/** Asks before something that cannot be taken back. @param {string} question @param {string} yes @param {() => unknown} act */
export function confirmFirst(question, yes, act) {
  const agree = () => {
    closeDialog();
    return attempt(act);
  };
  openDialog(
    "confirm",
    () => question,
    () =>
      h(
        "div.row",
        null,
        h("button", { onclick: () => closeDialog("confirm") }, t("cancel")),
        h("button.main", { "data-id": "agree", onclick: agree }, yes),
      ),
  );
}

export function overlays() {
  // A modal dialog hides all else from sight and from a screen reader, so the message goes in the topmost one.
  const message = toastView();
  return [
    announcements(),
    !dialogs.length && message,
    dialogs.map((dialog) => dialogView(dialog, dialog === dialogs.at(-1) && message)),
  ];
}

/** @param {Dialog} dialog @param {Child} message */
function dialogView(dialog, message) {
  const close = () => closeDialog(dialog.id);
  return h(
    `dialog.${dialog.id}`,
    {
      "aria-labelledby": `${dialog.id}-title`,
      oncancel: close,
      // The second click of a double click must not close what the first has opened.
      onmousedown: (/** @type {MouseEvent} */ event) => event.target === dialog.element && event.detail < 2 && close(),
      after: (/** @type {HTMLDialogElement} */ element) => {
        dialog.element = element;
        if (!element.open) element.showModal();
      },
    },
    h(
      "div.dialog-head",
      null,
      h("h2", { id: `${dialog.id}-title` }, dialog.title()),
      h("button.icon", { "aria-label": t("close"), "data-id": "close", onclick: close }, sign("close")),
    ),
    h("div.dialog-body", { tabindex: 0, role: "group", "aria-labelledby": `${dialog.id}-title` }, dialog.body()),
    message,
  );
}
