// A passing message, and what a screen reader is told.

import { h, redraw } from "../lib/dom.js";
import { why } from "../text/reasons.js";

let toastText = "";
let toastTimer = 0;
let announced = 0;
/** @type {{number: number, text: string}[]} */
let spoken = [];

/** @param {string} text with none, clears it */
export function toast(text) {
  toastText = text;
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(() => (toast(""), redraw()), 3000 + 45 * text.length);
}

/** Runs a request, and shows why if it is refused. @param {() => unknown} act */
export async function attempt(act) {
  try {
    await act();
  } catch (error) {
    toast(why(error));
  }
}

/** @param {string} text */
export function announce(text) {
  spoken = [...spoken.slice(-7), { number: ++announced, text }];
}

export const toastView = () => h("div.toast", { role: "alert" }, toastText && h("p", { key: toastText }, toastText));

export const announcements = () =>
  h(
    "div.unseen",
    { "aria-live": "polite", id: "spoken" },
    spoken.map(({ number, text }) => h("p", { key: number }, text)),
  );

/** Forgets all that was said, as when a hand is hidden: any of it may name a card. */
export function clearMessages() {
  toast("");
  spoken = [];
}
