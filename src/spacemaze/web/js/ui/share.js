// A link to pass on, with its QR code and how far it reaches.

import { h, redraw } from "../lib/dom.js";
import { about, ask, readAbout } from "../net/host.js";
import { t } from "../text/words.js";
import { button } from "./button.js";
import { copyField } from "./fields.js";
import { attempt } from "./messages.js";

/** @type {Map<string, string>} */
const pictures = new Map();

/** @param {string} link */
function qrCode(link) {
  const fetchIt = async () => {
    if (pictures.has(link)) return;
    pictures.set(link, "");
    pictures.set(link, await ask("qr_code", { link }).catch(() => ""));
    redraw();
  };
  const src = pictures.get(link);
  return h("span.qr", { after: fetchIt }, src && h("img", { src, alt: t("invite.qr"), width: 148, height: 148 }));
}

/** @param {string} name @param {string} link */
export function shareLink(name, link) {
  const { reach, may_open } = about.share;
  const open = () => attempt(async () => (await ask("open_to_network", {}), readAbout()));
  const howFar = may_open
    ? [
        h("p.caution", null, t("invite.closed")),
        button({ id: "open-network", look: "main", label: t("invite.open"), act: open }),
      ]
    : h("p", { class: reach === "machine" ? "caution" : "quiet" }, t(`invite.reach.${reach}`));
  return h(
    "div.invitation",
    null,
    reach !== "machine" && qrCode(link),
    h("div", null, copyField(name, t("invite.link"), link), howFar),
  );
}
