// The links that bring people to a table.

import { h } from "../lib/dom.js";
import { about } from "../net/host.js";
import { linkTo } from "../net/links.js";
import { t } from "../text/words.js";
import { openDialog } from "../ui/dialogs.js";
import { copyField } from "../ui/fields.js";
import { qrCode } from "../ui/qr.js";

/** @param {string} id */
export function invitation(id) {
  const { reach } = about.share;
  return h(
    "div.invitation",
    null,
    reach !== "machine" && qrCode(linkTo(`t/${id}`)),
    h(
      "div",
      null,
      copyField("invitation", t("invite.link"), linkTo(`t/${id}`)),
      h("p", { class: reach === "machine" ? "caution" : "quiet" }, t(`invite.reach.${reach}`)),
    ),
  );
}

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
  const body = () => [
    h("p", null, t("invite.seat.about", { name })),
    copyField("seat-link", t("invite.link"), linkTo(`t/${id}/${key}`)),
    h("p.quiet", null, t(`invite.reach.${about.share.reach}`)),
  ];
  openDialog("seat-link", () => t("invite.seat", { name }), body);
}
