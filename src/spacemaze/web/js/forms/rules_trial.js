// "Try these rules": bots play the edition and the standard one in turn, a moment at a time.

/** @import { Figure, Findings, Reason, Trial } from "protocol" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Draft } from "./draft.js" */

import { h, redraw } from "../lib/dom.js";
import { ask } from "../net/host.js";
import { botLevel, rivalName } from "../text/names.js";
import { why } from "../text/reasons.js";
import { language, percent, t } from "../text/words.js";
import { button } from "../ui/button.js";
import { segments } from "../ui/fields.js";

const SECONDS = 60;

export class RulesTrial {
  /** @param {Draft} draft @param {number} players */
  constructor(draft, players) {
    this.draft = draft;
    this.players = players;
    /** @type {Trial | null} */
    this.trial = null;
    /** The rules that were tried, as text. */
    this.tried = "";
    /** When the present run began, by `performance.now`. @type {number | null} */
    this.began = null;
    this.failure = "";
  }

  stop() {
    this.began = null;
  }

  get seconds() {
    return (performance.now() - (this.began ?? 0)) / 1000;
  }

  get rules() {
    return JSON.stringify([this.players, { ...this.draft.edition, name: "" }]);
  }

  async run() {
    const edition = await this.draft.checked();
    if (!edition) return;
    const began = performance.now();
    const { players } = this;
    Object.assign(this, { began, trial: null, failure: "", tried: this.rules });
    try {
      while (this.began === began && this.seconds < SECONDS && !this.trial?.enough) {
        redraw();
        const { outcomes = [], playing = null } = this.trial ?? {};
        const trial = await ask("try_rules", { edition: { ...edition }, players, outcomes, playing });
        if (this.began === began) this.trial = trial;
      }
    } catch (error) {
      if (/** @type {Reason} */ (error).params?.key) this.draft.showFault(error);
      else this.failure = why(error);
    }
    if (this.began === began) this.stop();
    redraw();
  }

  view() {
    const running = this.began !== null;
    return h(
      "section.trial.panel",
      { "aria-label": t("trial") },
      h(
        "div.row",
        null,
        running
          ? h("progress", { max: SECONDS, value: this.seconds, "aria-label": t("trial.running") })
          : segments(
              "trial-players",
              t("players"),
              this.players,
              [2, 3, 4].map((n) => [n, `${n}`]),
              (n) => (this.players = Number(n)),
            ),
        running
          ? button({ id: "stop-trial", label: t("trial.stop"), act: () => this.stop() })
          : button({ id: "try-rules", label: t("trial"), act: () => void this.run() }),
      ),
      this.failure && h("p.failure", null, this.failure),
      this.trial
        ? [this.tried !== this.rules && h("p.caution", null, t("trial.stale")), findings(this.trial)]
        : h("p.quiet", null, t("trial.about")),
    );
  }
}

/** @param {Figure | null | undefined} figure @param {(value: number) => string} spell */
const withRange = (figure, spell) =>
  figure
    ? [
        spell(figure.value),
        " ",
        h("small.quiet", null, `${spell(figure.low)}–${figure.high === null ? "?" : spell(figure.high)}`),
      ]
    : "–";

/** @param {Trial} trial */
function findings({ own, standard, length, bot, last_round }) {
  const row = (/** @type {string} */ label, /** @type {(side: Findings) => Child} */ cell) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, label),
      [own, standard].map((side) => h("td", null, cell(side))),
    );
  return [
    h("p", { role: "status" }, t(`trial.length.${length}`), " ", t(`trial.seats.${own.fairness}`)),
    h(
      "table.figures",
      null,
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          h("td"),
          [t("trial.own"), t("edition.standard")].map((name) => h("th", { scope: "col" }, name)),
        ),
      ),
      h(
        "tbody",
        null,
        row(t("trial.games"), ({ games }) => games),
        row(t("trial.rounds"), ({ rounds }) => withRange(rounds, (value) => value.toLocaleString(language))),
        own.seats.map((_, seat) =>
          row(t("trial.seat", { n: seat + 1 }), ({ seats }) => withRange(seats[seat], (share) => percent(share))),
        ),
        row(t("trial.unfinished", { n: last_round }), ({ unfinished }) => unfinished),
      ),
    ),
    h(
      "p.quiet",
      null,
      t("trial.key", { name: rivalName(bot), level: botLevel(bot).toLowerCase() }),
      bot === "easy" && ` ${t("trial.easy")}`,
    ),
  ];
}
