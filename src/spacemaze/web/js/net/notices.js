// The notices in the device's tray: shown by the page while it is open, and taken away once they no longer hold.

import { oneAtATime } from "../lib/lifetime.js";
import { ask } from "./host.js";

export const hasWorker = isSecureContext && "serviceWorker" in navigator;

/** Android shows a notice only through a service worker, and over plain http there is neither. */
export const canNotify = hasWorker && "Notification" in window;

export const mayNotify = () => canNotify && Notification.permission === "granted";

export async function serviceWorker() {
  await navigator.serviceWorker.register("sw.js");
  return navigator.serviceWorker.ready;
}

/** Chromium loses track of a notice if the tray is read while it is being shown. sw.js takes the same lock.
 * @template T @param {() => Promise<T>} use */
const atTheTray = (use) => navigator.locks.request("spacemaze-tray", use);

/** That it is the player's turn. A pushed notice has the same tag, so only one stays. @param {string} table @param {string} title */
export async function notify(table, title) {
  const { games } = mayNotify() ? await ask("games", {}) : { games: [] };
  const tag = games.find(({ id, your_turn }) => id === table && your_turn)?.notice_tag;
  if (!tag) return;
  const worker = await serviceWorker();
  await atTheTray(() => worker.showNotification(title, { tag, icon: "icons/192.png", data: "turn" }));
}

async function closeStaleNotices() {
  const worker = mayNotify() ? await navigator.serviceWorker.getRegistration() : null;
  // Without a worker of its own, the page is given that of whatever is served above it.
  if (worker?.scope !== new URL(".", location.href).href) return;
  const notices = await atTheTray(() => worker.getNotifications());
  const { games } = notices.length ? await ask("games", {}) : { games: [] };
  for (const notice of notices) {
    const game = games.find(({ notice_tag }) => notice_tag === notice.tag);
    if (!game?.waits.includes(notice.data) || (document.hasFocus() && location.hash === `#/t/${game.id}`))
      notice.close();
  }
}

/** If the host is away, they stay until the next time. */
export const tidyTray = oneAtATime(() => closeStaleNotices().catch(() => {}));

export function watchTray() {
  if (!canNotify) return;
  navigator.serviceWorker.addEventListener("message", ({ data }) => {
    if (data.tapped) location.assign(`#/next/${data.tapped}`);
  });
  navigator.serviceWorker.startMessages();
  for (const event of ["focus", "visibilitychange", "hashchange"]) addEventListener(event, tidyTray);
  tidyTray();
}

/** The number on the installed app's icon. @param {number} count */
export function showBadge(count) {
  navigator.setAppBadge?.(count).catch(() => {});
}
