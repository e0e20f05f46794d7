// A link's QR code, which the host draws.

import { h, redraw } from "../lib/dom.js";
import { ask } from "../net/host.js";
import { t } from "../text/words.js";

/** @type {Map<string, string>} */
const pictures = new Map();

/** @param {string} link */
export function qrCode(link) {
  const fetchIt = async () => {
    if (pictures.has(link)) return;
    pictures.set(link, "");
    pictures.set(link, await ask("qr_code", { link }).catch(() => ""));
    redraw();
  };
  const src = pictures.get(link);
  return h("span.qr", { after: fetchIt }, src && h("img", { src, alt: t("invite.qr"), width: 148, height: 148 }));
}
