// The part of the new-game form that changes an edition's numbers, takes one from a file, or saves one.
// The server checks the values: the bounds here only steer the fields' arrows.

/** @import { Edition, EditionKey, Reason } from "protocol" */
/** @import { Form } from "./form.js" */

import { cardArt } from "../art/cards.js";
import { h } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { about, ask } from "../net/host.js";
import { cardText, titleOf } from "../text/cards.js";
import { why } from "../text/reasons.js";
import { t } from "../text/words.js";
import { field, filePicker, input } from "../ui/fields.js";
import { keepEdition, trulyNamed } from "./editions.js";

/** @param {Form} form whose edition is changed in place @param {(edition: Edition) => unknown} replace */
export function houseRules(form, replace) {
  const { edition } = form;
  const upload = async (/** @type {File} */ file) => {
    try {
      const read = await ask("open_edition", file);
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
      download(`${named.name}.toml`, await ask("edition_file", { edition: { ...named } }), "application/toml");
    } catch (error) {
      showFault(form, error);
    }
  };
  const numbers = about.edition_keys.filter(({ kind, path }) => kind === "number" && !path.startsWith("rules.")).reverse();
  const numberField = (/** @type {EditionKey} */ { path, least = 0 }) => {
    const [section, key] = path.split(".");
    return field(
      t(`house.${path}`),
      number(form, path, key ? /** @type {any} */ (edition)[section] : edition, key ?? section, least),
    );
  };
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
    h("div.numbers", null, numbers.map(numberField)),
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
