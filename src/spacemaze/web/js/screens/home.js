// Home: what you would do next comes first.

/** @import { Child } from "../lib/dom.js" */

import { logo, sign } from "../art/signs.js";
import { boardPicture } from "../board/board.js";
import { openNewGame } from "../forms/load.js";
import { onTheMap } from "../games/journey.js";
import { gameList } from "../games/list.js";
import { progress, today } from "../games/progress.js";
import { GamesWatch } from "../games/watch.js";
import { h, redraw } from "../lib/dom.js";
import { every } from "../lib/lifetime.js";
import { about } from "../net/host.js";
import { isolated, t } from "../text/words.js";
import { extras, heading, page } from "../ui/page.js";
import { continuePanel } from "./continuing.js";
import { GameLists } from "./games.js";
import { ladder } from "./rivals.js";

const TICK_MS = 10_000;
/** Where a pocket edition sends those who want to play by link, if it was built with such a place. */
const SERVER = document.querySelector('meta[name="server"]')?.getAttribute("content");

export class HomeScreen {
  /** @param {string | null} onward the tag of a notice whose game to go straight to, or empty for any game that waits
   * @param {() => Child} leftBehind by an earlier release @param {AbortSignal} signal */
  constructor(onward, leftBehind, signal) {
    this.leftBehind = leftBehind;
    this.watch = new GamesWatch(signal);
    this.lists = new GameLists();
    every(TICK_MS, signal, redraw);
    if (onward !== null) this.watch.reading.then(() => this.goToAGame(onward));
  }

  /** @param {string} tag */
  goToAGame(tag) {
    const game = tag ? gameList.all.find(({ notice_tag }) => notice_tag === tag) : gameList.yourTurn[0];
    location.replace(game ? `#/t/${game.id}` : "#/");
  }

  title() {
    const count = gameList.yourTurn.length;
    return count ? `(${count}) ${t("turn.title")}` : "";
  }

  view() {
    const { lists, watch } = this;
    return page(
      "home",
      h("div.hero", null, heading(logo()), boardPicture(about.showcase), h("p", null, t("home.pitch"))),
      h(
        "div.next",
        null,
        watch.failure && h("p.caution", { role: "alert" }, watch.failure),
        continuePanel(watch.reading),
        lists.yourTurn(),
        h("div.doors", null, mapDoor(), dailyDoor(), formDoor("new", "new-game", "here"), friendsDoor(), clubDoor()),
        this.leftBehind(),
        lists.going(),
        ladder(),
        lists.finished(gameList.ready && !watch.failure),
        extras.home(),
      ),
    );
  }
}

/** A link if it has an `href`, and otherwise a button.
 * @param {{href: string} | {"data-id": string, onclick: () => unknown}} leads @param {string} picture @param {Child} name @param {string} note */
const door = (leads, picture, name, note) =>
  h(`${"href" in leads ? "a" : "button"}.door.panel`, leads, sign(picture), h("b", null, name), h("small", null, note));

/** @param {string} name @param {string} id @param {Parameters<typeof openNewGame>[0]} form */
const formDoor = (name, id, form, picture = name) =>
  door({ "data-id": id, onclick: () => openNewGame(form) }, picture, t(`door_to.${name}`), t(`door_to.${name}.about`));

function mapDoor() {
  const note = progress.stars ? t("stars", { n: progress.stars }) : t("door_to.map.about");
  return door({ href: onTheMap() }, "map", t("door_to.map"), note);
}

function dailyDoor() {
  const solved = progress.daily[today()]?.solved;
  const note = progress.streak ? t("daily.streak", { n: progress.streak }) : t("door_to.daily.about");
  return door({ href: "#/daily" }, solved ? "tick" : "daily", solved ? t("daily.solved") : t("door_to.daily"), note);
}

function friendsDoor() {
  if (about.online) return formDoor("online", "invite", "invite");
  if (SERVER) return door({ href: `${SERVER}#/invite` }, "online", t("door_to.online"), t("door_to.online.about"));
  return formDoor("together", "together", "together", "online");
}

const clubDoor = () =>
  about.club !== null && door({ href: "#/club" }, "club", isolated(about.club), t("door_to.club.about"));
