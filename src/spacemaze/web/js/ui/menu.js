// The menu: what the screen offers, then the settings.

/** @import { Child } from "../lib/dom.js" */

import { h } from "../lib/dom.js";
import { change, SPEEDS, settings } from "../lib/settings.js";
import { about } from "../net/host.js";
import { keyEnded } from "../net/key.js";
import { renewPush } from "../net/push.js";
import { language, loadLanguage, t } from "../text/words.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { field, segments, select, toggle } from "./fields.js";
import { attempt } from "./messages.js";
import { noticeSettings } from "./notices.js";
import { openPlayer } from "./player.js";
import { shortcutList } from "./shortcuts.js";

/** @param {() => Child} [more] the screen's own items @param {boolean} [solo] leaves out what is about other people */
export function openMenu(more, solo = false) {
  openDialog(
    "menu",
    () => t("menu"),
    () => [
      h(
        "div.menu-items",
        null,
        menuLink("#/", t("home")),
        more?.(),
        !keyEnded && menuItem("player", t("player"), openPlayer),
      ),
      settingsForm(solo),
    ],
  );
}

/** @param {string} href @param {string} label */
export const menuLink = (href, label) => h("a.button", { href, onclick: () => closeDialog() }, label);

/** An item that closes the menu. @param {string} id @param {string} label @param {() => unknown} act */
export function menuItem(id, label, act) {
  const onclick = () => {
    closeDialog();
    return attempt(act);
  };
  return h("button", { key: id, "data-id": id, onclick }, label);
}

export function languageSwitch() {
  const choose = (/** @type {string} */ code) => {
    change({ language: code });
    return attempt(async () => {
      await loadLanguage();
      await renewPush(language);
    });
  };
  return select("language", language, Object.entries(about.languages), choose, t("settings.language"));
}

/** @param {boolean} solo */
function settingsForm(solo) {
  const flag = (/** @type {"sound" | "talk" | "autoEnd" | "warn" | "shortcuts"} */ name) =>
    toggle(name, t(`settings.flag.${name}`), settings[name], (on) => change({ [name]: on }));
  return [
    h("h3", null, t("settings")),
    field(t("settings.language"), languageSwitch()),
    segments(
      "theme",
      t("settings.theme"),
      settings.theme,
      ["system", "dark", "light"].map((name) => [name, t(`theme.${name}`)]),
      (theme) => change({ theme }),
    ),
    segments(
      "speed",
      t("settings.speed"),
      settings.speed,
      Object.keys(SPEEDS).map((name) => [name, t(`speed.${name}`)]),
      (speed) => change({ speed }),
    ),
    flag("sound"),
    flag("talk"),
    flag("autoEnd"),
    flag("warn"),
    !solo && noticeSettings(),
    flag("shortcuts"),
    h("details", null, h("summary", null, t("settings.keys")), shortcutList()),
    h("p.quiet", null, t("settings.version", { version: about.version })),
  ];
}
