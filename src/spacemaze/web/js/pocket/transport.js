// The transport to this browser's own workers.

/** @import { Follower, Transport } from "../net/transport.js" */

import { redraw } from "../lib/dom.js";
import { readJson } from "../lib/files.js";
import { Refusal } from "../lib/refusal.js";
import { keepOffline } from "./offline.js";
import { downloadRuntime } from "./runtime.js";
import { askToPersist, storedHome } from "./saving.js";
import { searchWasCutShort } from "./slow_device.js";
import { KeptWorker } from "./workers.js";

const RETRY_MS = 2000;
const FIRST_DRAWING_MS = 500;
const SLOW_START_MS = 60_000;

/** By the number of their hello. @type {Map<number, {follower: Follower, connect: () => void}>} */
const following = new Map();
let hellos = 0;

const about = readJson("about.json");

const thinker = new KeptWorker("thinker", async () => [await downloadRuntime()]);
const tables = new KeptWorker(
  "table",
  () => Promise.all([downloadRuntime(), about.then(JSON.stringify)]),
  {
    // A job changes nothing, so one that died with its worker is simply done again.
    think: (job) => thinker.call("think", job).catch(() => thinker.call("think", job)),
    searchWasCutShort,
    tell: (number, message) =>
      void queueMicrotask(() => {
        const { follower, connect } = following.get(number) ?? {};
        if (message) follower?.receive(JSON.parse(message));
        else connect?.();
      }),
  },
  () => {
    for (const { follower, connect } of [...following.values()]) {
      follower.lost();
      connect();
    }
  },
);

export const python = {
  get ready() {
    return tables.running;
  },
  /** What tries again, after Python could not be downloaded or started. @type {(() => void) | null} */
  retry: null,
};

/** @type {Promise<void> | null} */
let starting = null;

/** Settles once Python runs, however many tries that takes. */
export function whenReady() {
  starting ??= keepTrying().finally(() => (starting = null));
  return starting;
}

async function keepTrying() {
  if (tables.running) return;
  while (!(await tryStarting().catch(console.warn))) {
    await new Promise((resolve) => offerRetry(() => resolve(null)));
    offerRetry(null);
  }
  offerRetry(null);
  downloadRuntime().then(keepOffline).catch(console.warn);
}

async function tryStarting() {
  await downloadRuntime();
  // A script that never arrives sends no event. A slow phone looks the same, so the start goes on meanwhile.
  const timer = setTimeout(offerRetry, SLOW_START_MS, () => location.reload());
  return tables.start().finally(() => clearTimeout(timer));
}

/** @param {typeof python.retry} retry */
function offerRetry(retry) {
  python.retry = retry;
  redraw();
}

addEventListener("online", () => python.retry?.());

/** Calls the table's worker, once that runs. @param {string} name @param {...unknown} values */
export async function callPython(name, ...values) {
  await whenReady();
  return tables.call(name, ...values).catch((error) => {
    console.warn(error);
    throw new Refusal({ code: "pocket_failed" });
  });
}

/** Throws a refusal. @param {string} sent */
export function answerIn(sent) {
  const { answer, refusal } = JSON.parse(sent);
  if (refusal) throw new Refusal(refusal);
  return answer;
}

/** @type {Transport} */
export const pocket = {
  async send(name, body, { table, seat }) {
    if (name === "about") return about;
    if (!python.ready && (name === "games" || name === "me" || name === "progress")) {
      const home = await storedHome(Object(body).finished);
      // What Python has said meanwhile is newer.
      if (home && !python.ready) return home[name];
    }
    if (name === "make_table") askToPersist();
    return answerIn(await callPython("answer", name, body, table ?? "", seat ?? -1));
  },

  listen(table, follower) {
    let number = 0;
    const close = () => {
      if (following.delete(number) && python.ready) tables.call("unfollow", number).catch(console.warn);
    };
    const connect = async () => {
      close();
      const mine = ++hellos;
      number = mine;
      following.set(mine, { follower, connect });
      await whenReady();
      if (!following.has(mine)) return;
      const joined = await tables.call("follow", mine, table ?? "", Boolean(follower.spectator)).catch(console.warn);
      if (!joined) setTimeout(() => following.has(mine) && connect(), RETRY_MS);
      // It starts while the player looks at the board, unless a rival needs it sooner.
      else if (table) setTimeout(() => thinker.start().catch(console.warn), FIRST_DRAWING_MS);
    };
    connect();
    return { connect, close };
  },
};
