// Messages in the player's language. A language is one file in lang/; a message may have plural forms, chosen by `n`.

/** @import { Child, Children } from "./dom.js" */
/** @import { Reason } from "../types.js" */

import { ask, file, server } from "./server.js";
import { settings } from "./settings.js";

/** @type {Record<string, string | Record<string, string>>} */
let messages = {};
let plurals = new Intl.PluralRules("en");
export let language = "en";

/** Loads the chosen language, or else the first of the browser's that we have. */
export async function loadLanguage() {
  const wishes = [settings.language, ...navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]])];
  const code = wishes.find((wish) => Object.hasOwn(server.languages ?? { en: "" }, wish)) ?? "en";
  messages = await ask(file(`lang/${code}.json`));
  language = code;
  plurals = new Intl.PluralRules(code);
  document.documentElement.lang = code;
}

/** @param {string} key */
export const has = (key) => Object.hasOwn(messages, key);

/** A message whose parameters may be elements. @param {string} key @param {Record<string, Child>} params @returns {Children} */
export function rich(key, params = {}) {
  const message = messages[key];
  if (message === undefined) {
    console.error(`No message ${key} in ${language}`);
    return [key];
  }
  const form = typeof message === "string" ? message : (message[plurals.select(Number(params.n))] ?? message.other);
  return form.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? params[part] : part));
}

/** @param {string} key @param {Record<string, string | number | undefined>} params */
export const t = (key, params = {}) => rich(key, params).join("");

/** "a, b and c" @param {string[]} items */
export const list = (items) => new Intl.ListFormat(language === "en" ? "en-GB" : language).format(items);

/** @param {string} text */
export const capital = (text) => text.charAt(0).toLocaleUpperCase(language) + text.slice(1);

/** @param {string} colour `g`, `o` or `p` */
export const alienName = (colour) => t(`alien.${colour}`);

/** A card keeps the title that its edition gave it, unless that is a built-in one. @param {string} id @param {string} title */
export const cardTitle = (id, title) => (title.toLowerCase() === id && has(`card.${id}`) ? t(`card.${id}`) : title);

/**
 * A code and its parameters, as the server gives them for a refusal or a hint, in the player's words.
 * @param {string} key @param {Record<string, any>} params @returns {string}
 */
export function worded(key, params = {}) {
  /** @type {Record<string, any>} */
  const named = { n: params.limit, ...params };
  if (params.cause?.code) named.cause = why(params.cause);
  for (const name of ["door", "facing"]) if (name in params) named[name] = t(`door.${params[name]}`);
  for (const name of ["mix", "one", "another"]) if (name in params) named[name] = t(`colour.${params[name]}`);
  for (const name of ["alien", "to"]) if (name in params) named[name] = alienName(params[name]);
  if ("card" in params) named.card = cardTitle(params.card, params.title ?? capital(params.card));
  return t(key, named);
}

/** Why something was refused. @param {unknown} error @returns {string} */
export function why(error) {
  const { code, params, detail } = /** @type {Reason} */ (error);
  if (typeof code !== "string") throw error;
  if (has(`refusal.${code}`)) return worded(`refusal.${code}`, { ...params, detail });
  return detail ?? t("refusal.unreachable");
}
