// The ladder on home, for a player who has set foot on it.

import { rivalPortrait } from "../art/rivals.js";
import { sign } from "../art/signs.js";
import { playAgainst } from "../games/entering.js";
import { nextRival, progress } from "../games/progress.js";
import { h } from "../lib/dom.js";
import { about } from "../net/host.js";
import { botLevel, rivalName, scoreWords } from "../text/names.js";
import { capital, has, t } from "../text/words.js";
import { button } from "../ui/button.js";
import { openDialog } from "../ui/dialogs.js";

/** @param {string} bot */
const scoreAgainst = (bot) => progress.scores.find(({ id }) => id === bot);

/** @param {string} bot */
function rivalCard(bot) {
  const score = scoreAgainst(bot);
  return h(
    "div.rival",
    null,
    rivalPortrait(bot),
    h(
      "div.stack",
      null,
      h("span", null, h("b", null, rivalName(bot)), " ", h("small.quiet", null, botLevel(bot))),
      h("span.style", null, has(`rival.${bot}.about`) && t(`rival.${bot}.about`)),
      score && h("small.quiet", null, capital(scoreWords(score))),
    ),
    button({
      id: "play-rival",
      look: "main",
      label: t("home.play"),
      name: t("home.play.against", { name: rivalName(bot) }),
      act: () => playAgainst(bot),
    }),
  );
}

export function ladder() {
  const next = nextRival();
  if (next === about.ladder[0] && !about.ladder.some(scoreAgainst)) return null;
  const rung = (/** @type {string} */ bot) => {
    const score = scoreAgainst(bot);
    const beaten = progress.beaten.includes(bot);
    const name = [rivalName(bot), botLevel(bot), beaten && t("ladder.beaten"), score && scoreWords(score)]
      .filter(Boolean)
      .join(", ");
    const open = () =>
      openDialog(
        "a-rival",
        () => t("ladder.rival"),
        () => rivalCard(bot),
      );
    return h(
      "li",
      { key: bot },
      h(
        "button",
        { "data-rival": bot, class: { beaten }, "aria-current": bot === next && "step", title: name, onclick: open },
        rivalPortrait(bot),
        beaten && h("span.tick", null, sign("tick")),
        h("b", { "aria-hidden": true }, rivalName(bot)),
        h("small", { "aria-hidden": true }, score ? `${score.won} : ${score.lost}` : "–"),
        h("span.unseen", null, name),
      ),
    );
  };
  return h(
    "section.ladder",
    null,
    h("h2", null, t("ladder")),
    h("ol", null, about.ladder.map(rung)),
    h("p.quiet", null, t("ladder.about")),
  );
}
