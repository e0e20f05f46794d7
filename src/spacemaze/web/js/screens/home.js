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
    const opener = (
      /** @type {string} */ id,
      /** @type {string} */ name,
      /** @type {() => unknown} */ onclick,
      picture = name,
    ) => h("button.door.panel", { "data-id": id, onclick }, door(name, picture));
    return page(
      "home",
      h("div.hero", null, heading(logo()), boardPicture(about.showcase), h("p", null, t("home.pitch"))),
      h(
        "div.next",
        null,
        watch.failure && h("p.caution", { role: "alert" }, watch.failure),
        continuePanel(watch.reading),
        lists.yourTurn(),
        h(
          "div.doors",
          null,
          mapDoor(),
          dailyDoor(),
          opener("new-game", "new", () => openNewGame("here")),
          about.online
            ? opener("invite", "online", () => openNewGame("invite"))
            : SERVER
              ? h("a.door.panel", { href: `${SERVER}#/invite` }, door("online"))
              : opener("together", "together", () => openNewGame("together"), "online"),
          about.club !== null &&
            h(
              "a.door.panel",
              { href: "#/club" },
              sign("club"),
              h("b", null, isolated(about.club)),
              h("small", null, t("door_to.club.about")),
            ),
        ),
        this.leftBehind(),
        lists.going(),
        ladder(),
        lists.finished(gameList.ready && !watch.failure),
        extras.home(),
      ),
    );
  }
}

function mapDoor() {
  const note = progress.stars ? t("stars", { n: progress.stars }) : t("door_to.map.about");
  return h("a.door.panel", { href: onTheMap() }, sign("map"), h("b", null, t("door_to.map")), h("small", null, note));
}

function dailyDoor() {
  const solved = progress.daily[today()]?.solved;
  const note = progress.streak ? t("daily.streak", { n: progress.streak }) : t("door_to.daily.about");
  return h(
    "a.door.panel",
    { href: "#/daily" },
    sign(solved ? "tick" : "daily"),
    h("b", null, solved ? t("daily.solved") : t("door_to.daily")),
    h("small", null, note),
  );
}

/** @param {string} name */
const door = (name, picture = name) => [
  sign(picture),
  h("b", null, t(`door_to.${name}`)),
  h("small", null, t(`door_to.${name}.about`)),
];
