// The tables in IndexedDB: a row for each, and the lines of its log. Every change is announced to all tabs.
// Only workers use it, as a page cannot end all of its own transactions before it is frozen.

/** @import { Credentials, Game } from "protocol" */

/** @typedef {{id: string, version: number, updated: number, listing: string, game: Game, keys: Credentials}} Row */

export const CHANGES = "spacemaze.changes";

const announcer = new BroadcastChannel(CHANGES);
/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const request = indexedDB.open("spacemaze", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("tables", { keyPath: "id" }).createIndex("updated", "updated");
    request.result.createObjectStore("lines");
  };
  const database = await result(request);
  database.onclose = database.onversionchange = () => {
    database.close();
    connection = null;
  };
  return database;
}

/**
 * Settles once the work is on the disk.
 * @template T @param {IDBTransactionMode} mode @param {(tables: IDBObjectStore, lines: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  try {
    connection ??= connect();
    const transaction = (await connection).transaction(["tables", "lines"], mode, { durability: "strict" });
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [value] = await Promise.all([
      work(transaction.objectStore("tables"), transaction.objectStore("lines")),
      done,
    ]);
    return value;
  } catch (error) {
    // A phone may cut the connection of a tab that sleeps, and say nothing.
    connection = null;
    throw error;
  }
}

/** @param {string} id @param {number} version */
const linesAfter = (id, version) => IDBKeyRange.bound([id, version + 1], [id, Infinity]);

/** All or nothing, and only if each table is at the version that its lines follow. @param {{row: Row, lines: string[]}[]} writes */
export async function append(writes) {
  const stored = await transact("readwrite", async (tables, log) => {
    const found = await Promise.all(writes.map(({ row }) => result(tables.get(row.id))));
    const versions = found.map((row) => row?.version ?? 0);
    if (writes.some(({ row, lines }, index) => versions[index] + lines.length !== row.version)) return false;
    for (const [index, { row, lines }] of writes.entries()) {
      tables.put(row);
      for (const [number, line] of lines.entries()) log.put(line, [row.id, versions[index] + number + 1]);
    }
    return true;
  });
  for (const { row } of stored ? writes : []) announcer.postMessage(row.id);
  return stored;
}

/** @param {string} id @param {number} after @returns {Promise<[version: number, lines: string[]]>} */
export const read = (id, after) =>
  transact("readonly", (tables, lines) =>
    Promise.all([result(tables.get(id)).then((row) => row?.version ?? 0), result(lines.getAll(linesAfter(id, after)))]),
  );

/** The last changed first. */
export const ids = () =>
  transact("readonly", async (tables) => (await result(tables.index("updated").getAllKeys())).reverse().map(String));

/** Of those that exist. @param {string[]} wanted @returns {Promise<Row[]>} */
export const rows = (wanted) =>
  transact("readonly", async (tables) =>
    (await Promise.all(wanted.map((id) => result(tables.get(id))))).filter(Boolean),
  );

/** @param {string} id */
export async function remove(id) {
  await transact("readwrite", async (tables, lines) => [tables.delete(id), lines.delete(linesAfter(id, 0))]);
  announcer.postMessage(id);
}

/** Writes as much as a long game takes, and deletes it again. A browser's own estimate of its room is made vague on purpose. */
export async function tryWriting() {
  // Random, as the database compresses what it stores.
  const filling = [1, 2].map(() => crypto.getRandomValues(new Uint8Array(30_000)));
  await transact("readwrite", async (_, lines) => lines.put(filling, "trial"));
  await transact("readwrite", async (_, lines) => lines.delete("trial"));
}

/** @param {unknown} error of any function here @returns {"full" | "blocked"} */
export const troubleOf = (error) => (/** @type {Error} */ (error)?.name === "QuotaExceededError" ? "full" : "blocked");
