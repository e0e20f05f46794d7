// The club: tables to join, games to watch, and the standings.

/** @import { Club, Game, Standing } from "protocol" */
/** @import { Child } from "../lib/dom.js" */

import { openNewGame } from "../forms/load.js";
import { h, redraw } from "../lib/dom.js";
import { every } from "../lib/lifetime.js";
import { about, ask } from "../net/host.js";
import { me } from "../net/player.js";
import { seatName } from "../text/names.js";
import { why } from "../text/reasons.js";
import { duration, isolated, t } from "../text/words.js";
import { button } from "../ui/button.js";
import { heading, page, placeholder } from "../ui/page.js";
import { names, terms } from "./game_rows.js";

const REFRESH_MS = 5000;

export class ClubScreen {
  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
    /** @type {Club | null} */
    this.club = null;
    this.failure = "";
    every(REFRESH_MS, signal, () => document.hidden || this.read());
    this.read();
  }

  async read() {
    try {
      this.club = await ask("club", {}, { signal: this.signal });
      this.failure = "";
    } catch (error) {
      this.failure = why(error);
    }
    redraw();
  }

  title = () => about.club ?? "";

  view() {
    const { club } = this;
    if (!club) return placeholder(this.failure);
    const section = (/** @type {string} */ name, /** @type {unknown[]} */ items, /** @type {Child} */ content) =>
      h(
        `section.${name}`,
        null,
        h("h2", null, t(`club.${name}`)),
        items.length ? content : h("p.quiet", null, t(`club.${name}.none`)),
      );
    return page(
      "club",
      heading(isolated(club.name)),
      this.failure && h("p.caution", { role: "alert" }, this.failure),
      section("open", club.open_tables, h("ul.games", null, club.open_tables.map(tableRow))),
      button({ id: "list-table", look: "main", label: t("club.offer"), act: () => openNewGame("offer") }),
      section("playing", club.playing_tables, h("ul.games", null, club.playing_tables.map(tableRow))),
      section("ratings", club.standings, standings(club.standings)),
      h("p.quiet", null, t("club.rated")),
    );
  }
}

/** @param {Game} game */
function tableRow(game) {
  const facts = [
    game.status === "playing" && t("round", { n: game.round }),
    ...terms(game),
    t("lobby.limit", { time: duration(game.turn_seconds ?? 0) }),
    game.rated && t("lobby.rated"),
  ];
  return h(
    "li.panel",
    { key: game.id, "data-game": game.id },
    h("a", { href: `#/t/${game.id}` }, names(game), h("small", null, facts.filter(Boolean).join(" · "))),
  );
}

/** @param {Standing[]} best */
function standings(best) {
  const head = ["place", "name", "rating", "games", "wins"].map((column) =>
    h("th", { scope: "col" }, t(`club.column.${column}`)),
  );
  const row = (/** @type {Standing} */ { id, rating, games, wins, provisional }, /** @type {number} */ index) =>
    h(
      "tr",
      { class: { you: id === me.id } },
      h("td", null, best.findIndex((other) => other.rating === rating && other.provisional === provisional) + 1),
      h("th", { scope: "row" }, seatName(best, index), id === me.id && h("b", null, ` ${t("club.you")}`)),
      [provisional ? `${rating}?` : rating, games, wins].map((figure) => h("td", null, figure)),
    );
  return [
    h("table.figures", null, h("thead", null, h("tr", null, head)), h("tbody", null, best.map(row))),
    best.some(({ provisional }) => provisional) &&
      h("p.quiet", null, t("club.provisional", { n: about.games_to_rank })),
  ];
}
