// What belongs to this device, and not to its player.

import { redraw } from "./dom.js";
import { recall, remember } from "./storage.js";

const DEFAULTS = {
  language: "",
  theme: "system",
  speed: "normal",
  sound: true,
  notify: false,
  talk: true,
  autoEnd: false,
  warn: false,
  shortcuts: true,
  push: false,
};

/** How long each speed takes, against normal. @type {Record<string, number>} */
export const SPEEDS = { slow: 1.7, normal: 1, fast: 0.45, instant: 0 };

const lightSystem = matchMedia("(prefers-color-scheme: light)");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** Whether the board is small, or the column beside it narrow. */
export const compact = matchMedia(
  "(max-width: 700px), (max-height: 599px), (max-width: 1149px) and (orientation: landscape)",
);

export const settings = { ...DEFAULTS, ...recall("settings", {}) };

/** @param {Partial<typeof DEFAULTS>} changes */
export function change(changes) {
  Object.assign(settings, changes);
  remember("settings", { ...recall("settings", {}), ...changes });
  dress();
}

/** How long to dwell on something that takes `ms` at normal speed. @param {number} ms */
export const pause = (ms) => ms * (SPEEDS[settings.speed] ?? 1);

/** How long a movement takes. With reduced motion nothing moves, but the pauses stay. @param {number} ms */
export const motion = (ms) => (reducedMotion.matches ? 0 : pause(ms));

function dress() {
  const root = document.documentElement;
  const system = lightSystem.matches ? "light" : "dark";
  root.dataset.theme = settings.theme === "system" ? system : settings.theme;
  root.style.setProperty("--beat", `${motion(300)}ms`);
}

lightSystem.addEventListener("change", dress);
reducedMotion.addEventListener("change", dress);
compact.addEventListener("change", redraw);
dress();
