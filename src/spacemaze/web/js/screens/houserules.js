// The part of the new-game form that changes an edition's numbers, takes one from a file, or saves one.
// The server checks the values: the bounds here only steer the fields' arrows.

/** @import { Edition, Reason } from "../types.js" */
/** @import { Form } from "./newgame.js" */

import { cardArt, cardText, titleOf } from "../art/cards.js";
import { h } from "../lib/dom.js";
import { download, field, filePicker, input } from "../lib/fields.js";
import { ask } from "../lib/server.js";
import { t, why } from "../lib/words.js";
import { keepEdition, trulyNamed } from "./editions.js";

/** @param {Form} form whose edition is changed in place @param {(edition: Edition) => unknown} replace */
export function houseRules(form, replace) {
  const { edition } = form;
  const upload = async (/** @type {File} */ file) => {
    try {
      const read = (await ask("ui/editions", { body: file })).edition;
      // Editions are told apart by their names, so one with none takes its file's.
      if (read.name === "custom") read.name = [...file.name].slice(-40).join("");
      replace(read);
      keepEdition(read);
    } catch (error) {
      form.failure = { words: t("house.refused", { file: file.name, cause: why(error) }) };
    }
  };
  const save = async () => {
    const named = trulyNamed(edition);
    try {
      download(
        `${named.name}.toml`,
        (await ask("ui/editions/file", { body: { edition: named } })).text,
        "application/toml",
      );
    } catch (error) {
      showFault(form, error);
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
      h("button", { type: "button", "data-id": "save-edition", onclick: save }, t("house.save")),
    ),
    h("small.quiet", null, t("house.about")),
    h(
      "div.numbers",
      null,
      numbers.map(([name, table, key, min]) => field(t(`house.${name}`), number(form, name, table, key, min))),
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
        Object.keys(edition.cards).map((id) => cardRow(form, id)),
      ),
    ),
  );
}

/** Says why the form was refused, and goes to the field at fault, if there is one. @param {Form} form @param {unknown} error */
export function showFault(form, error) {
  const { params } = /** @type {Reason} */ (error);
  const key = `${params?.key}`.replace(/^edition\./, "");
  const faulty = /** @type {HTMLInputElement | null} */ (
    document.querySelector(`.house-rules [name="${CSS.escape(key)}"]`)
  );
  const label = faulty?.ariaLabel ?? faulty?.labels?.[0]?.textContent;
  form.failure = { words: label && params?.cause ? `${label}: ${why(params.cause)}` : why(error), key };
  faulty?.closest("details")?.setAttribute("open", "");
  faulty?.focus();
}

/** @param {Form} form @param {string} id */
function cardRow(form, id) {
  const { edition } = form;
  const card = edition.cards[id];
  const title = titleOf(edition, id);
  const cell = (/** @type {string | undefined} */ key, /** @type {string} */ column, /** @type {number} */ min) =>
    h(
      "td",
      null,
      key && number(form, `cards.${id}.${key}`, card, key, min, `${title}: ${t(`house.column.${column}`)}`),
    );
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

/** @param {Form} form @param {string} name @param {Record<string, any>} table @param {string} key @param {number} min @param {string} [label] */
function number(form, name, table, key, min, label) {
  const oninput = (/** @type {Event} */ event) => {
    table[key] = input(event).value === "" ? "" : input(event).valueAsNumber;
    form.failure = null;
  };
  return h("input", {
    type: "number",
    inputmode: "numeric",
    name,
    min,
    value: table[key],
    "aria-label": label,
    "aria-invalid": form.failure?.key === name,
    oninput,
  });
}
