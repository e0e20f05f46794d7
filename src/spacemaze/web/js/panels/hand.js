// The hand of the player at this screen.

/** @import { Prompt } from "../stage/controls.js" */
/** @import { Stage } from "../stage/stage.js" */

import { cardFace } from "../art/cards.js";
import { sign } from "../art/signs.js";
import { h } from "../lib/dom.js";
import { cardText } from "../text/cards.js";
import { t } from "../text/words.js";
import { scrolling } from "./scrolling.js";

/** @param {Stage} stage @param {Prompt} prompt */
export function hand(stage, prompt) {
  const { edition, handSeat: seat } = stage;
  if (seat === null)
    return h("section.hand.panel", { "aria-label": t("hand") }, h("p.empty", null, t("hand.spectator")));
  const name = stage.nameOf(seat);
  const held = stage.hands.of(seat);
  const hide = h("button.hide", { "data-id": "hide-hand", onclick: () => stage.hands.reveal(null) }, t("hand.hide"));
  const reveal = h(
    "button.reveal",
    { "data-id": "show-hand", onclick: () => stage.hands.reveal(seat) },
    sign("hand"),
    h("span", null, t("hand.show", { name })),
  );
  return h(
    "section.hand.panel",
    { "aria-labelledby": "hand-title" },
    h(
      "header",
      null,
      h("h2", { id: "hand-title" }, stage.isYou(seat) && stage.driver.play ? t("hand") : t("hand.of", { name })),
      h(
        "span.aside.wide-only",
        null,
        t("hand.count", {
          cards: t("cards", { n: held?.length ?? stage.board.players[seat].hand }),
          limit: edition.hand.limit,
        }),
      ),
    ),
    h("div.held-cards", null, held ? [cards(stage, held, prompt), stage.hands.revealed !== null && hide] : reveal),
  );
}

/** @param {Stage} stage @param {string[]} held @param {Prompt} prompt */
function cards({ edition, solo, driver }, held, { cards: offer, onCard }) {
  if (!held.length) return h("p.empty", null, driver.displays === false ? t("hand.none") : t("hand.empty"));
  const kinds = [...new Set(held)].sort((one, other) => edition.cards[one].cost - edition.cards[other].cost);
  const card = (/** @type {string} */ id) => {
    const copies = held.filter((other) => other === id).length;
    const open = Boolean(offer?.open.includes(id));
    const text = cardText(edition.cards[id]);
    return h(
      "button.card",
      {
        key: id,
        class: { chosen: offer?.chosen === id, faded: offer && !open, inviting: open && offer?.inviting },
        "data-card": id,
        title: text,
        "aria-pressed": offer?.chosen === id,
        "aria-disabled": !open,
        onclick: () => onCard?.(id),
      },
      cardFace(edition, id, copies),
      h("span.unseen", null, t("hand.card", { n: copies, cost: edition.cards[id].cost })),
    );
  };
  return scrolling("div.cards", { class: { many: kinds.length > (solo ? 3 : 4) } }, kinds.map(card));
}
