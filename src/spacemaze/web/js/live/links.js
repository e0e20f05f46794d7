// The links that bring people to a table.

/** @import { State } from "protocol" */

import { h } from "../lib/dom.js";
import { linkTo } from "../net/links.js";
import { t } from "../text/words.js";
import { button } from "../ui/button.js";
import { openDialog } from "../ui/dialogs.js";
import { attempt } from "../ui/messages.js";
import { pushSetting } from "../ui/notices.js";
import { openPlayer } from "../ui/player.js";
import { shareLink } from "../ui/share.js";

/** @param {string} id */
export const invitation = (id) => shareLink("invitation", linkTo(`t/${id}`));

/** @param {string} id */
export function openInvitation(id) {
  openDialog(
    "invite",
    () => t("invite.watch"),
    () => [h("p", null, t("invite.watch.about")), invitation(id)],
  );
}

/** @param {string} id @param {string} key @param {string} name */
export function openSeatLink(id, key, name) {
  const body = () => [h("p", null, t("invite.seat.about", { name })), shareLink("seat-link", linkTo(`t/${id}/${key}`))];
  openDialog("seat-link", () => t("invite.seat", { name }), body);
}

const DAY = 86_400;

/** @param {State} state */
export const isSlow = ({ options }) => (options.turn_seconds ?? 0) >= DAY;

/** @param {string} id */
export const slowGameAdvice = (id) => [
  pushSetting(),
  h("p", null, t("slow.keep_link")),
  button({ id: "my-link", label: t("slow.link"), act: () => attempt(() => openPlayer(id)) }),
];
