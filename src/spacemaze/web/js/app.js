// Starts the page, and shows the screen that the address names.

/** @import { Transport } from "./net/transport.js" */
/** @import { AppScreen } from "./ui/page.js" */

import { analysisScreen } from "./analysis/load.js";
import { openNewGame } from "./forms/load.js";
import { readProgress } from "./games/progress.js";
import { andRedraw, focus, mount } from "./lib/dom.js";
import { fileUrl } from "./lib/files.js";
import { carryUnsaved, noteAddress } from "./lib/storage.js";
import { LiveTable } from "./live/table.js";
import { about, connect } from "./net/host.js";
import { keyEnded, whenKeyEnds } from "./net/key.js";
import { watchTray } from "./net/notices.js";
import { readMe } from "./net/player.js";
import { renewPush } from "./net/push.js";
import { earlierKey, handOver, handOverFailed, leftBehind } from "./screens/hand_over.js";
import { HomeScreen } from "./screens/home.js";
import { keyEndedScreen } from "./screens/key_ended.js";
import { playerLinkScreen, seatLinkScreen } from "./screens/private_links.js";
import { rulesScreen } from "./screens/rules.js";
import { language, loadLanguage, t } from "./text/words.js";
import { closeDialog, dialogIsOpen, overlays } from "./ui/dialogs.js";
import { fetched, lazyScreen } from "./ui/lazy.js";
import { clearMessages, toast } from "./ui/messages.js";
import { watchTunnel } from "./ui/reach.js";
import { guardSecondClicks } from "./ui/second_click.js";
import { keepFocusAtTheTable } from "./ui/shortcuts.js";
import { guardTyping, isField } from "./ui/typing.js";

/** @type {AppScreen} */
let screen;
let visit = new AbortController();

/** Each part of the address, without what a chat program may have left at its end. */
const addressed = () =>
  location.hash
    .split("/")
    .slice(1)
    .map((part) => part.match(/^[a-z0-9]*/i)?.[0]);

/** @param {AbortSignal} signal @returns {AppScreen} */
function screenFor(signal, [name, id, more] = addressed()) {
  if (name === "me" && id && about.online) return playerLinkScreen(id, more, handOverFailed(), signal);
  if (name === "tv" && id)
    return lazyScreen(import("./big_screen/screen.js"), ({ BigScreen }) => new BigScreen(id, signal), signal);
  if (keyEnded) return keyEndedScreen();
  if (name === "t" && id) return more ? seatLinkScreen(id, more, signal) : new LiveTable(id, signal);
  if ((name === "replay" && id) || name === "learn" || name === "daily" || name === "puzzles")
    return lazyScreen(import("./study/screens.js"), ({ studyScreen }) => studyScreen([name, id, more], signal), signal);
  if (name === "missions") {
    const opening = fetched(import("./journey/screens.js")).then(({ journeyScreen }) => journeyScreen(id, signal));
    return lazyScreen(opening, (screen) => screen, signal);
  }
  if (name === "analysis") return analysisScreen(id, signal);
  // A pocket edition sends people here.
  if (name === "invite" && about.online) {
    noteAddress("#/");
    openNewGame("invite");
  }
  if (name === "club" && about.club !== null)
    return lazyScreen(import("./screens/club.js"), ({ ClubScreen }) => new ClubScreen(signal), signal);
  return name === "rules" ? rulesScreen() : new HomeScreen(name === "next" ? (id ?? "") : null, leftBehind, signal);
}

function navigate() {
  visit.abort();
  visit = new AbortController();
  closeDialog();
  clearMessages();
  carryUnsaved();
  screen = screenFor(visit.signal);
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

/** A screen that needs more than this says so itself, if the host is away. */
const readPlayer = () => handOver().then(() => Promise.allSettled([readMe(), readProgress()]));

/** @param {Transport} transport */
async function show(transport) {
  await Promise.all([connect(transport, earlierKey), loadPieces()]);
  const player = readPlayer();
  // The pocket edition shows home while its Python starts.
  await Promise.all([loadLanguage(), about.online && player]);
  whenKeyEnds(() => andRedraw(navigate));
  screen = screenFor(visit.signal);
  mount(/** @type {Element} */ (document.getElementById("app")), () => [screen.view(), overlays()], afterDrawing);
  addEventListener("hashchange", () => andRedraw(navigate));
  guardSecondClicks();
  guardTyping();
  watchTray();
  watchTunnel();
  renewPush(language);
  // A message has been read once the player does something else.
  addEventListener("click", () => toast(""), true);
  addEventListener("keydown", (event) => {
    if (!isField(event.target) && !dialogIsOpen()) andRedraw(() => screen.onKey?.(event));
  });
  // A page that the browser brings back from its memory may hold a hand that was shown to someone else.
  addEventListener("pageshow", (event) => event.persisted && andRedraw(navigate));
}

/** @param {Transport} transport */
export const start = (transport) =>
  document.getElementById("app") &&
  show(transport).catch((error) => {
    // No language has been loaded yet.
    document.body.textContent = "The server cannot be reached. Trying again… · Сервер недоступен. Пробуем снова…";
    setTimeout(() => location.reload(), 4000);
    throw error;
  });
