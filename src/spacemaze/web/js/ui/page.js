// The frame of every screen that is not a table.

/** @import { Child } from "../lib/dom.js" */

import { logo, sign } from "../art/signs.js";
import { h } from "../lib/dom.js";
import { storage } from "../lib/storage.js";
import { about } from "../net/host.js";
import { keyEnded } from "../net/key.js";
import { t } from "../text/words.js";
import { button } from "./button.js";
import { languageSwitch, menuLink, openMenu } from "./menu.js";

/**
 * @typedef {object} AppScreen made with a signal, which ends its timers, listeners and requests when it is left
 * @property {() => Child} view
 * @property {() => string} title
 * @property {(event: KeyboardEvent) => void} [onKey]
 */

/** What the pocket edition adds: to every page, as a warning, and to home. @type {Record<"above" | "caution" | "home", () => Child>} */
export const extras = { above: () => null, caution: () => null, home: () => null };

/** @param {string} name its class @param {...Child} content */
export function page(name, ...content) {
  const caution = extras.caution() || (storage.failing && storageTrouble());
  return h(
    `div.page.${name}`,
    { key: name },
    h(
      "header.page-head",
      null,
      name !== "home" && h("a.home-link", { href: "#/", title: t("home") }, logo()),
      languageSwitch(),
      button({ id: "menu", look: "icon", name: t("menu"), label: sign("menu"), act: () => openMenu(links) }),
    ),
    h("main", null, caution && h("p.caution", { role: "alert" }, caution), content),
    h("footer", null, t("credit")),
    extras.above(),
  );
}

const links = () => !keyEnded && [menuLink("#/rules", t("rules")), menuLink("#/analysis", t("analysis"))];

/** @param {Child} words */
export const heading = (words) => h("h1", { tabindex: -1 }, words);

/** A screen that is still on its way, or that could not be had. @param {string} failure @param {string} [delay] why it is not here yet */
export function placeholder(failure, delay) {
  const content = failure
    ? [heading(failure), h("p", null, h("a.button.main", { href: "#/" }, t("home")))]
    : [heading(t("loading")), h("p", { role: "status" }, delay)];
  return page("message", content);
}

export const storageTrouble = () => (about.online ? t("storage.failing") : t("storage.failing.pocket"));
