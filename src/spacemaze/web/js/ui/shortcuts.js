// Keys for the table. Each presses, or moves to, something that is on the screen.

import { focus, h } from "../lib/dom.js";
import { settings } from "../lib/settings.js";
import { t } from "../text/words.js";
import { dialogIsOpen } from "./dialogs.js";

/** @param {string} selector */
const press = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector))?.click();

/** Moves to the first of these, or from one of them to the next. @param {string} selector */
function cycle(selector) {
  const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  const open = all.filter((element) => element.getAttribute("aria-disabled") !== "true");
  const stops = open.length ? open : all;
  stops[(stops.indexOf(/** @type {HTMLElement} */ (document.activeElement)) + 1) % stops.length]?.focus();
}

/** By the key's place, so that they work in any keyboard layout. @type {{codes: string[], keys: string, what: string, act: (index: number) => unknown}[]} */
const SHORTCUTS = [
  { codes: ["KeyB"], keys: "B", what: "board", act: () => focus('.cell[tabindex="0"]') },
  { codes: ["KeyL"], keys: "L", what: "lit", act: () => cycle(".cell[data-lit]") },
  { codes: ["KeyD"], keys: "D", what: "dice", act: () => cycle(".pool-die") },
  { codes: ["KeyC"], keys: "C", what: "cards", act: () => cycle(".hand button") },
  { codes: ["KeyA"], keys: "A", what: "buttons", act: () => cycle(".decision .buttons button:enabled") },
  {
    codes: ["Digit1", "Digit2", "Digit3", "Digit4"],
    keys: "1–4",
    what: "options",
    act: (index) => press(`.options > :nth-child(${index + 1})`),
  },
  { codes: ["KeyE"], keys: "E", what: "main", act: () => press(".decision .main") },
  { codes: ["KeyU"], keys: "U", what: "undo", act: () => press('.decision [data-id="undo"]') },
  { codes: ["KeyH"], keys: "H", what: "hint", act: () => press('[data-id="hint"]') },
  { codes: ["KeyS"], keys: "S", what: "scratch", act: () => press('[data-id="scratch"]') },
  { codes: ["KeyR"], keys: "R", what: "rules", act: () => press('[data-id="rules"]') },
  { codes: ["KeyM"], keys: "M", what: "menu", act: () => press('[data-id="menu"]') },
];

/** @param {KeyboardEvent} event */
export function onTableKey(event) {
  if (event.key === "Escape") return press('.decision [data-id="cancel"]');
  const shortcut = SHORTCUTS.find(({ codes }) => codes.includes(event.code));
  if (!shortcut || !settings.shortcuts || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  shortcut.act(shortcut.codes.indexOf(event.code));
}

export function shortcutList() {
  const rows = [
    { keys: "← ↑ → ↓", what: "arrows" },
    { keys: "Enter", what: "choose" },
    { keys: "Esc", what: "cancel" },
    ...SHORTCUTS,
  ];
  return h(
    "dl.shortcuts",
    null,
    rows.map(({ keys, what }) => [h("dt", null, h("kbd", null, keys)), h("dd", null, t(`key.${what}`))]),
  );
}

let usingKeys = false;
addEventListener("keydown", () => (usingKeys = true), true);
addEventListener("pointerdown", () => (usingKeys = false), true);

/** A button that has done its work is gone, and a keyboard must not be left nowhere. */
export function keepFocusAtTheTable() {
  if (usingKeys && !dialogIsOpen() && !document.activeElement?.closest(".table")) focus(".decision");
}
