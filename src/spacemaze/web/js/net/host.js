// The one way to whoever hosts the game. The requests are the functions of `spacemaze.page.requests`.

/** @import { About, Protocol } from "protocol" */
/** @import { Follower, Recipient, Transport } from "./transport.js" */

import { server } from "./server.js";

/** @typedef {Protocol["requests"]} Requests */

const BUILD = document.querySelector('meta[name="build"]')?.getAttribute("content");

/** @type {Transport} */
const transport = server;

/** What the host said of itself. It is read before any screen is drawn. */
export const about = /** @type {About} */ ({});

/**
 * Throws a `Refusal`.
 * @template {keyof Requests} Name
 * @param {Name} name @param {Requests[Name]["body"]} body @param {Recipient} [to]
 * @returns {Promise<Requests[Name]["answer"]>}
 */
export const ask = (name, body, to = {}) => transport.send(name, body, to);

/** @param {string} table @param {Follower} follower */
export const follow = (table, follower) => transport.listen(table, follower);

export async function readAbout() {
  Object.assign(about, await ask("about", {}));
  reloadIfOld(about.build);
}

/** After an upgrade of the server, this page's scripts are out of date. @param {string} build */
export function reloadIfOld(build) {
  if (build === BUILD) return;
  // Processes of two releases may answer in turn during an upgrade, so wait rather than reload in a tight loop.
  setTimeout(() => location.reload(), Math.max(0, 3000 - performance.now()));
}
