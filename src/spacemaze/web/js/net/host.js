// The one way to whoever hosts the game. The requests are the functions of `spacemaze.page.requests`.

/** @import { About, Protocol } from "protocol" */
/** @import { Follower, Recipient, Transport } from "./transport.js" */

/** @typedef {Protocol["requests"]} Requests */

/** @type {Transport} */
let transport;

/** What the host said of itself. It is read before any screen is drawn. */
export const about = /** @type {About} */ ({});

/**
 * Throws a `Refusal`.
 * @template {keyof Requests} Name
 * @param {Name} name @param {Requests[Name]["body"]} body @param {Recipient} [to]
 * @returns {Promise<Requests[Name]["answer"]>}
 */
export const ask = (name, body, to = {}) => transport.send(name, body, to);

/** @param {string | null} table none for home @param {Follower} follower */
export const follow = (table, follower) => transport.listen(table, follower);

/** @param {Transport} chosen */
export async function connect(chosen) {
  transport = chosen;
  await readAbout();
}

export async function readAbout() {
  Object.assign(about, await ask("about", {}));
  transport.sawBuild?.(about.build);
}
