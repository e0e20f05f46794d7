// The links that bring people to a table.

import { h } from "../lib/dom.js";
import { copyField } from "../lib/fields.js";
import { openDialog } from "../lib/overlays.js";
import { server } from "../lib/server.js";
import { t } from "../lib/words.js";

/** An address that a guest can open. @param {string} screen */
export const linkTo = (screen) => `${server.share.url ?? location.href.split("#")[0]}#/${screen}`;

/** @param {string} id */
export function invitation(id) {
  const { reach } = server.share;
  return h(
    "div.invitation",
    null,
    reach !== "machine" && h("img", { src: `ui/qr?table=${id}`, alt: t("invite.qr"), width: 148, height: 148 }),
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
    h("p.quiet", null, t(`invite.reach.${server.share.reach}`)),
  ];
  openDialog("seat-link", () => t("invite.seat", { name }), body);
}
