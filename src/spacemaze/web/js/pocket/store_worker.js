// What the page needs of the store before Python runs. It is a worker so that it can be ended at any moment.

import { Channel } from "./channel.js";
import { holdForLife } from "./python.js";
import * as store from "./store.js";

/** @param {string[]} [ids] */
const rows = async (ids) => store.rows(ids ?? (await store.ids()));

// Neither throws, as the page would take that for this worker's death.
new Channel(self, {
  holdForLife,
  start() {},
  rows: (ids) => rows(ids).catch(() => []),
  trouble: () => store.tryWriting().then(() => null, store.troubleOf),
});
