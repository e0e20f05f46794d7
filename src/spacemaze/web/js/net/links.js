// Addresses and files that leave this page.

import { download } from "../lib/files.js";
import { about, ask } from "./host.js";

/** An address that a guest can open. @param {string} screen */
export const linkTo = (screen) => `${about.share.url ?? location.href.split("#")[0]}#/${screen}`;

/** @param {string} id */
export async function downloadGame(id) {
  download(`spacemaze-${id}.json`, JSON.stringify(await ask("record", {}, { table: id }), null, 1));
}
