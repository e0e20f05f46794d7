// Starts the page, and shows the screen that the address names.

/** @import { AppScreen } from "./ui/page.js" */

import { andRedraw, focus, mount } from "./lib/dom.js";
import { fileUrl } from "./lib/files.js";
import { LiveTable } from "./live/table.js";
import { readAbout } from "./net/host.js";
import { keep, keysTo } from "./net/keyring.js";
import { HomeScreen } from "./screens/home.js";
import { rulesScreen } from "./screens/rules.js";
import { LessonScreen } from "./study/lessons.js";
import { PuzzleList, PuzzleScreen } from "./study/puzzles.js";
import { ReplayScreen } from "./study/replay.js";
import { loadLanguage, t } from "./text/words.js";
import { closeDialog, dialogIsOpen, overlays } from "./ui/dialogs.js";
import { toast } from "./ui/messages.js";
import { guardSecondClicks } from "./ui/second_click.js";
import { keepFocusAtTheTable } from "./ui/shortcuts.js";

/** @type {AppScreen} */
let screen;

/** @returns {AppScreen} */
function screenFor([name, id, more] = location.hash.split("/").slice(1)) {
  const isId = /^[\w-]+$/.test(id ?? "");
  if (name === "t" && isId) {
    if (more) takeKey(id, more);
    return new LiveTable(id);
  }
  if (name === "replay" && isId) return new ReplayScreen(id, Number(more) || 0);
  if (name === "learn") return new LessonScreen(Number(id) || 1);
  if (name === "puzzles") return isId ? new PuzzleScreen(id) : new PuzzleList();
  return name === "rules" ? rulesScreen() : new HomeScreen();
}

/** A private link's key is kept, and leaves the address, so that it is not passed on by mistake. @param {string} id @param {string} key */
function takeKey(id, key) {
  const held = keysTo(id);
  keep(id, { ...held, keys: [...new Set([key, ...held.keys])] });
  history.replaceState(null, "", `#/t/${id}`);
}

function navigate() {
  screen.leave?.();
  closeDialog();
  toast("");
  screen = screenFor();
  scrollTo(0, 0);
  queueMicrotask(() => focus("h1[tabindex]"));
}

function afterDrawing() {
  document.title = [screen.title(), t("title")].filter(Boolean).join(" · ");
  keepFocusAtTheTable();
}

async function loadPieces() {
  const text = await (await fetch(fileUrl("pieces.svg"))).text();
  document.body.append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

async function start() {
  await Promise.all([readAbout().then(loadLanguage), loadPieces()]);
  screen = screenFor();
  mount(/** @type {Element} */ (document.getElementById("app")), () => [screen.view(), overlays()], afterDrawing);
  addEventListener("hashchange", () => andRedraw(navigate));
  guardSecondClicks();
  // A message has been read once the player does something else.
  addEventListener("click", () => toast(""), true);
  addEventListener("keydown", (event) => {
    const typing = /** @type {Element} */ (event.target).matches("input, select, textarea");
    if (!typing && !dialogIsOpen()) andRedraw(() => screen.onKey?.(event));
  });
  // A page that the browser brings back from its memory may hold a hand that was shown to someone else.
  addEventListener("pageshow", (event) => event.persisted && andRedraw(navigate));
}

start().catch((error) => {
  // No language has been loaded yet.
  document.body.textContent = "The server cannot be reached. Trying again… · Сервер недоступен. Пробуем снова…";
  setTimeout(() => location.reload(), 4000);
  throw error;
});
