// The part of the new-game form that changes an edition's numbers, or takes an edition from a file.
// The server checks the values: the bounds here only steer the fields' arrows.

/** @import { Edition } from "../types.js" */

import { cardArt, cardText, titleOf } from "../art/cards.js";
import { h } from "../lib/dom.js";
import { field, filePicker, input } from "../lib/fields.js";
import { ask } from "../lib/server.js";
import { t, why } from "../lib/words.js";

/** @param {Edition} edition changed in place @param {(edition: Edition) => unknown} replace @param {(failure: string) => unknown} fail */
export function houseRules(edition, replace, fail) {
  const upload = async (/** @type {File} */ file) => {
    try {
      replace((await ask("ui/editions", { body: file })).edition);
    } catch (error) {
      fail(`${file.name}: ${why(error)}`);
    }
  };
  /** @type {[string, Record<string, any>, string, number][]} */
  const numbers = [
    ["tokens.win", edition.tokens, "win", 1],
    ["tokens.delivery", edition.tokens, "delivery", 0],
    ["tokens.grab", edition.tokens, "grab", 0],
    ["hand.start", edition.hand, "start", 0],
    ["hand.limit", edition.hand, "limit", 0],
    ["aliens_per_tile", edition, "aliens_per_tile", 1],
  ];
  return h(
    "details.house-rules",
    null,
    h("summary", null, t("house")),
    h(
      "div.row",
      null,
      filePicker("edition-file", t("house.upload"), ".toml,.txt", upload),
      h("small.quiet", null, t("house.about")),
    ),
    h(
      "div.numbers",
      null,
      numbers.map(([name, table, key, min]) => field(t(`house.${name}`), number(name, table, key, min))),
    ),
    h(
      "table",
      null,
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          ["card", "cost", "count", "reach"].map((column) => h("th", { scope: "col" }, t(`house.column.${column}`))),
        ),
      ),
      h(
        "tbody",
        null,
        Object.keys(edition.cards).map((id) => cardRow(edition, id)),
      ),
    ),
  );
}

/** @param {Edition} edition @param {string} id */
function cardRow(edition, id) {
  const card = edition.cards[id];
  const title = titleOf(edition, id);
  const cell = (/** @type {string | undefined} */ key, /** @type {string} */ column, /** @type {number} */ min) =>
    h("td", null, key && number(`cards.${id}.${key}`, card, key, min, `${title}: ${t(`house.column.${column}`)}`));
  return h(
    "tr",
    { key: id },
    h("th", { scope: "row", title: cardText(card) }, cardArt(card), title),
    cell("cost", "cost", 1),
    cell("count", "count", 0),
    cell(
      ["steps", "distance"].find((key) => key in card),
      "reach",
      1,
    ),
  );
}

/** @param {string} name @param {Record<string, any>} table @param {string} key @param {number} min @param {string} [label] */
function number(name, table, key, min, label) {
  const oninput = (/** @type {Event} */ event) => {
    table[key] = input(event).value === "" ? "" : input(event).valueAsNumber;
  };
  return h("input", {
    type: "number",
    inputmode: "numeric",
    name,
    min,
    value: table[key],
    "aria-label": label,
    oninput,
  });
}
