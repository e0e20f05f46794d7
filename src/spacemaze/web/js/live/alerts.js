// Telling a player that it is their turn, and how long they have.

import { h } from "../lib/dom.js";
import { fileUrl } from "../lib/files.js";
import { settings } from "../lib/settings.js";
import { sound } from "../lib/sound.js";
import { language, t } from "../text/words.js";

const HURRY_SECONDS = 15;

export function callPlayer() {
  sound("turn");
  if (!settings.notify || document.hasFocus() || window.Notification?.permission !== "granted") return;
  try {
    const notice = new Notification(t("title"), { body: t("turn.title"), icon: fileUrl("icon.svg"), tag: "turn" });
    notice.onclick = () => window.focus();
  } catch {
    // Some phones allow notifications only from a service worker. The title and the sound remain.
  }
}

/** @param {number | null} deadline by `performance.now` */
export function clock(deadline) {
  if (deadline === null) return null;
  const seconds = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  const hours = new Intl.NumberFormat(language, { style: "unit", unit: "hour" }).format(Math.floor(seconds / 3600));
  const time = seconds >= 3600 ? hours : `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  return h(
    "span.clock",
    { role: "timer", "aria-label": t("clock", { time }), class: { hurry: seconds <= HURRY_SECONDS } },
    time,
  );
}
