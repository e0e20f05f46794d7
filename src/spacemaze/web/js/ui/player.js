// The player: their name, the link that takes them to another device, and ending it all.

/** @import { Player, SignedIn } from "protocol" */

import { h } from "../lib/dom.js";
import { change, settings } from "../lib/settings.js";
import { noteAddress, remember } from "../lib/storage.js";
import { ask } from "../net/host.js";
import { linkTo } from "../net/links.js";
import { subscribe, unsubscribe } from "../net/notices.js";
import { knownPlayers, needPlayer, player, playerKey, signIn, signOut, takeName } from "../net/player.js";
import { isolated, language, t, visible } from "../text/words.js";
import { button } from "./button.js";
import { confirmFirst, openDialog } from "./dialogs.js";
import { textInput } from "./fields.js";
import { attempt, toast } from "./messages.js";
import { pushSetting } from "./notices.js";
import { shareLink } from "./share.js";

/** @param {string} [table] where the link leads */
export async function openPlayer(table) {
  await needPlayer();
  let pasted = "";
  let name = player()?.name ?? "";
  const rename = () => attempt(async () => (await takeName(visible(name)), toast(t("player.renamed"))));
  const body = () => {
    const [present, ...others] = knownPlayers();
    if (!present) return null;
    const link = linkTo(["me", present.key, table].filter(Boolean).join("/"));
    const onOther = (/** @type {SignedIn} */ other) =>
      button({
        id: `be-${other.id}`,
        label: t("player.switch", { name: playerName(other) }),
        act: () => become(other),
      });
    return [
      h(
        "form.copy",
        { onsubmit: rename },
        textInput("player-name", name, (typed) => (name = typed), {
          "aria-label": t("lobby.name"),
          placeholder: t("lobby.name"),
        }),
        h("button", { type: "submit", "data-id": "rename" }, t("player.rename")),
      ),
      h("p", null, t("player.link.about")),
      shareLink("player-link", link),
      pushSetting(),
      // A page on an iPhone's home screen has its own storage, and no address bar.
      h(
        "form.copy",
        { onsubmit: () => (location.hash = pasted.split("#")[1] ?? "#/me/none") },
        textInput("pasted-link", pasted, (typed) => (pasted = typed), {
          "aria-label": t("player.paste"),
          placeholder: t("player.paste"),
        }),
        h("button", { type: "submit" }, t("player.paste.open")),
      ),
      h(
        "div.menu-items",
        null,
        button({
          id: "replace-key",
          label: t("player.replace"),
          act: () => confirmFirst(t("player.replace.ask"), t("player.replace"), replaceKey),
        }),
        button({
          id: "delete-player",
          label: t("player.delete"),
          act: () => confirmFirst(t("player.delete.ask"), t("player.delete"), remove),
        }),
        others.map(onOther),
      ),
    ];
  };
  openDialog("player", () => t("player"), body);
}

/** @param {Player} someone */
export const playerName = ({ name }) => isolated(name) || t("player.nameless");

/** Every list and socket of this page is the old player's, so it starts afresh. @param {string} [address] */
function restart(address = "#/") {
  remember("ladder", {});
  noteAddress(address);
  location.reload();
}

/** @param {SignedIn} other @param {string} [address] */
export async function become(other, address) {
  if (settings.push) await unsubscribe().catch(() => {});
  signIn(other);
  change({ name: other.name });
  restart(address);
}

async function replaceKey() {
  signIn(await ask("replace_player_key", {}, { key: playerKey() }));
  if (settings.push) await subscribe(language);
  toast(t("player.replaced"));
}

async function remove() {
  await ask("delete_player", {}, { key: playerKey() });
  signOut();
  change({ name: "", push: false });
  restart();
}
