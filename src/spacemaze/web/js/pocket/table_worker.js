// The worker that hosts the tables: `spacemaze.pocket.host`. It never searches, so it answers a click at once.

/** @import { Runtime } from "./python.js" */

import { Channel } from "./channel.js";
import { holdForLife, startPython } from "./python.js";

import * as store from "./store.js";

/** A little over what Python takes, so that it can refuse a film without reading it all. */
const MOST_BYTES = 50_000_001;

/** @type {any} */
let pocket;
/** @type {any} */
let rooms;

/** `spacemaze.pocket.browser.Browser` */
const browser = {
  store: (/** @type {string} */ name, /** @type {string} */ values) =>
    /** @type {any} */ (store)
      [name](...JSON.parse(values))
      .then(
        (/** @type {unknown} */ value) => ({ value }),
        (/** @type {unknown} */ error) => ({ trouble: store.troubleOf(error) }),
      )
      .then(JSON.stringify),
  think: (/** @type {string} */ job) => page.call("think", job),
  tell: (/** @type {number} */ follower, /** @type {string} */ message) => void page.call("tell", follower, message),
};

/** @param {Blob} file @returns {Promise<string>} */
const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file.slice(0, MOST_BYTES));
  });

const page = new Channel(self, {
  holdForLife,
  async start(/** @type {Runtime} */ runtime, /** @type {string} */ site) {
    pocket = (await startPython(runtime, "spacemaze.pocket.host")).Pocket(browser, site);
    rooms = pocket.rooms;
    new BroadcastChannel(store.CHANGES).onmessage = async ({ data }) => await rooms.changed(data);
  },
  answer: async (name, body, table, key) =>
    pocket.answer(name, body instanceof Blob ? await base64(body) : JSON.stringify(body), table, key),
  follow: (follower, table, hello) => rooms.follow(follower, table, JSON.stringify(hello)),
  unfollow: (follower) => rooms.unfollow(follower),
});
