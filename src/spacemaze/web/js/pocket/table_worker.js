// The worker that hosts the tables: `spacemaze.pocket.host`. It never searches, so it answers a click at once.

/** @import { Runtime } from "./python.js" */

import { Channel } from "./channel.js";
import { holdForLife, startPython } from "./python.js";

import * as store from "./store.js";

/** @type {any} */
let pocket;
/** Python's file system. @type {any} */
let files;
let filesGiven = 0;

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
  cut_short: () => void page.call("searchWasCutShort"),
  tell: (/** @type {number} */ follower, /** @type {string} */ message) => void page.call("tell", follower, message),
};

/** Python reads the file where it lies, so even a film costs no memory.
 * @param {Blob} data @param {(path: string) => Promise<string>} use */
async function asPath(data, use) {
  const folder = `/given-${++filesGiven}`;
  files.mkdir(folder);
  files.mount(files.filesystems.WORKERFS, { blobs: [{ name: "file", data }] }, folder);
  try {
    return await use(`${folder}/file`);
  } finally {
    files.unmount(folder);
  }
}

const page = new Channel(self, {
  holdForLife,
  async start(/** @type {Runtime} */ runtime, /** @type {string} */ site) {
    const { imported, FS } = await startPython(runtime, "spacemaze.pocket.host");
    [pocket, files] = [imported.Pocket(browser, site), FS];
    store.changes.onmessage = async ({ data }) => await pocket.changed(data);
    await pocket.start();
  },
  answer(name, body, table, seat) {
    const answer = (/** @type {string} */ given) => pocket.answer(name, given, table, seat);
    return body instanceof Blob ? asPath(body, answer) : answer(JSON.stringify(body));
  },
  async backUp(settings) {
    /** The browser may keep these on its disk. @type {Blob[]} */
    const pieces = [];
    const put = (/** @type {string} */ piece) => pieces.push(new Blob([piece]));
    const sent = await pocket.back_up(JSON.stringify(settings), put);
    return { sent, file: new Blob(pieces) };
  },
  restore: (file) => asPath(file, (path) => pocket.restore(path)),
  follow: (follower, table, spectator) => pocket.follow(follower, table, spectator),
  unfollow: (follower) => pocket.unfollow(follower),
});
