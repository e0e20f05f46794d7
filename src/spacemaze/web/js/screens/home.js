// Home: start a game, learn, or go on with one.

/** @import { Summary } from "protocol" */

import { logo, portrait } from "../art/signs.js";
import { openNewGame } from "../forms/new_game.js";
import { andRedraw, h } from "../lib/dom.js";
import { change, settings } from "../lib/settings.js";
import { recall } from "../lib/storage.js";
import { about, ask } from "../net/host.js";
import { enter } from "../net/keyring.js";
import { botName } from "../text/names.js";
import { t } from "../text/words.js";
import { select } from "../ui/fields.js";
import { attempt } from "../ui/messages.js";
import { heading, page } from "../ui/page.js";
import { gameLists, readGames } from "./games.js";

export class HomeScreen {
  constructor() {
    /** @type {Summary[]} */
    this.games = [];
    this.starting = false;
    queueMicrotask(() => andRedraw(this.refresh));
  }

  refresh = () =>
    attempt(async () => {
      this.games = await readGames();
    });

  title = () => "";

  async playNow() {
    if (this.starting) return;
    this.starting = true;
    const seats = [{ name: settings.name || t("seat.default", { n: 1 }) }, { bot: level() }];
    await attempt(async () => enter(await ask("make_table", { table: { seats } })));
    this.starting = false;
  }

  view() {
    const levels = about.bots.map((bot) => /** @type {[string, string]} */ ([bot, botName(bot)]));
    const isNew = !this.games.length && !recall("lessons", []).length;
    return page(
      "home",
      h(
        "div.hero",
        null,
        h("div.crew", null, portrait(0, "g"), portrait(2, "o"), portrait(3, "p"), portrait(1, "g")),
        heading(logo()),
        h("p", null, t("home.pitch")),
        h(
          "div.play-now",
          null,
          h("button.main", { "data-id": "play-now", onclick: () => this.playNow() }, t("home.play")),
          select("level", level(), levels, (bot) => change({ level: bot }), t("home.level")),
        ),
      ),
      h(
        "div.doors",
        null,
        h("a.door.panel", { href: "#/learn/1", class: { suggested: isNew } }, door("learn")),
        h("button.door.panel", { "data-id": "new-game", onclick: () => openNewGame(level()) }, door("new")),
        h("button.door.panel", { "data-id": "invite", onclick: () => openNewGame("open") }, door("online")),
        h("a.door.panel", { href: "#/puzzles" }, door("puzzles")),
        h("a.door.panel", { href: "#/rules" }, door("rules")),
      ),
      gameLists(this.games, this.refresh),
    );
  }
}

const level = () => (about.bots.includes(settings.level) ? settings.level : "easy");

/** @param {string} name */
const door = (name) => [h("b", null, t(`door_to.${name}`)), h("small", null, t(`door_to.${name}.about`))];
