// The panel that says whose turn it is and what to do, with the buttons to do it.

/** @import { Child } from "../lib/dom.js" */
/** @import { Prompt } from "../stage/controls.js" */
/** @import { Control } from "../ui/button.js" */

import { h } from "../lib/dom.js";
import { t } from "../text/words.js";
import { button } from "../ui/button.js";

/** @param {Prompt} prompt @param {{tools: Control[], clock: Child, urgent: boolean, slow: boolean}} extras */
export function decision(
  { title, note, noteMatters, options = [], buttons = [], marks },
  { tools, clock, urgent, slow },
) {
  const offers = buttons.filter(({ look }) => look === "offer").length;
  const warning = marks?.danger && h("span.warning", null, t("warning"), ". ");
  return h(
    "section.decision.panel",
    {
      class: { urgent, "with-options": options.length, terse: options.length && !noteMatters },
      "aria-labelledby": "headline",
      tabindex: -1,
    },
    h(
      "header",
      null,
      h("h1", { id: "headline", "aria-live": "polite" }, title),
      slow && h("span.waiting", { role: "status" }, h("span.unseen", null, t("waiting"))),
      clock,
      tools.map((tool) => button({ look: "icon", ...tool })),
    ),
    options.length > 0 && h("div.options", { "data-count": Math.min(options.length, 5) }, options.map(button)),
    (note || warning) && h("p.note", null, warning, note),
    h("div.buttons", { "data-offers": Math.min(offers, 3) }, buttons.map(button)),
  );
}
