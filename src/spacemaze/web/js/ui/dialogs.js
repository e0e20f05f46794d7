// Dialogs, above the screen.

/** @import { Child } from "../lib/dom.js" */

import { sign } from "../art/signs.js";
import { h, redraw } from "../lib/dom.js";
import { t } from "../text/words.js";
import { announcements, attempt, toastView } from "./messages.js";

/** @typedef {{id: string, title: () => string, body: () => Child, onClose?: () => unknown, element?: HTMLDialogElement}} Dialog */

/** @type {Dialog[]} */
let dialogs = [];

/** Whether the tab is on the entry of its history that a dialog added, and at which address. */
let above = { dialog: Boolean(history.state?.dialog), href: location.href };

/** @param {string} id also its class @param {() => string} title @param {() => Child} body @param {() => unknown} [onClose] */
export function openDialog(id, title, body, onClose) {
  if (!dialogIsOpen(id)) dialogs.push({ id, title, body, onClose });
  if (!history.state?.dialog) history.pushState({ ...history.state, dialog: true }, "");
  above = { dialog: true, href: location.href };
}

// Back closes the topmost dialog. An entry whose dialog was closed in another way is passed over.
addEventListener("popstate", () => {
  const cameDown = above.dialog && !history.state?.dialog && location.href === above.href;
  above = { dialog: Boolean(history.state?.dialog), href: location.href };
  if (!cameDown) return;
  if (!dialogs.length) return history.back();
  closeDialog(dialogs.at(-1)?.id);
  for (const { id, title, body } of dialogs.slice(-1)) openDialog(id, title, body);
  redraw();
});

/** @param {string} [id] with none, every dialog */
export function closeDialog(id) {
  const closing = dialogs.filter((dialog) => id === undefined || dialog.id === id);
  dialogs = dialogs.filter((dialog) => !closing.includes(dialog));
  // Closing, and not just removing, gives the focus back to where it was.
  for (const dialog of closing.reverse()) {
    dialog.element?.close();
    dialog.onClose?.();
  }
}

/** @param {string} [id] with none, any */
export const dialogIsOpen = (id) => dialogs.some((dialog) => id === undefined || dialog.id === id);

/** Asks before something that cannot be taken back. @param {string} question @param {string} yes @param {() => unknown} act */
export function confirmFirst(question, yes, act) {
  const agree = () => {
    closeDialog("confirm");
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
      // A click beside it closes it, unless it holds a form, or that is the second half of the click that opened it.
      onmousedown: (/** @type {MouseEvent} */ event) =>
        event.target === dialog.element && event.detail < 2 && !dialog.element?.querySelector("form") && close(),
      after: (/** @type {HTMLDialogElement} */ element) => {
        dialog.element = element;
        if (element.open) return;
        element.showModal();
        // Not on a button, which a key that was meant for something else would press.
        /** @type {HTMLElement} */ (
          element.querySelector("[autofocus]") ?? element.querySelector(".dialog-body")
        ).focus();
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
