import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { makeTable } from "../../src/spacemaze/web/js/games/entering.js";
import { gameList } from "../../src/spacemaze/web/js/games/list.js";
import { progress } from "../../src/spacemaze/web/js/games/progress.js";
import { GamesWatch } from "../../src/spacemaze/web/js/games/watch.js";
import { recall, remember } from "../../src/spacemaze/web/js/lib/storage.js";
import { ask, connect } from "../../src/spacemaze/web/js/net/host.js";
import { key, replaceKey } from "../../src/spacemaze/web/js/net/key.js";
import { server } from "../../src/spacemaze/web/js/net/server.js";
import { earlierKey, handOver, handOverFailed } from "../../src/spacemaze/web/js/screens/hand_over.js";
import { loadLanguage } from "../../src/spacemaze/web/js/text/words.js";

await loadLanguage();

const [FIRST, SECOND, THIRD] = ["1", "2", "3"].map((digit) => digit.repeat(32));
/** By name, what the server does with a request's body and key. To throw is to lose the answer. */
let answers;
let sent;

globalThis.fetch = async (path, { body, headers }) => {
  const name = path.split("/").at(-1);
  const request = [JSON.parse(body instanceof Blob ? await body.text() : body), headers.Authorization?.slice(-32)];
  sent.push([name, ...request]);
  const answer = await answers[name](...request);
  return { ok: !answer.code, json: async () => answer };
};
// A timer for each request would keep Node running.
AbortSignal.timeout = () => new AbortController().signal;
const lose = () => Promise.reject(new TypeError("Failed to fetch"));
const start = () => connect({ ...server, sawBuild() {} }, earlierKey);
const bodiesOf = (wanted) => sent.filter(([name]) => name === wanted).map(([, body]) => body);

beforeEach(() => {
  localStorage.clear();
  sent = [];
  answers = { key: () => ({ key: null }), about: () => ({}) };
});

test("a browser whose storage was wiped gets its key back from the cookie, and makes none while the server is away", async () => {
  answers.key = lose;
  await assert.rejects(start());
  assert.equal(recall("key", ""), "");
  answers.key = () => ({ key: FIRST });
  await start();
  assert.deepEqual([key, recall("key", "")], [FIRST, FIRST]);
  assert.deepEqual(sent.findLast(([name]) => name === "key")[2], FIRST);
});

test("of two tabs that start at once with no key, the slower takes the other's", async () => {
  answers.key = () => (remember("key", SECOND), { key: null });
  await start();
  assert.equal(key, SECOND);
});

test("a link that was replaced with no answer is settled at the next start", async () => {
  remember("key", FIRST);
  await start();
  Object.assign(answers, { replace_link: lose, me: lose });
  await assert.rejects(replaceKey());
  await assert.rejects(replaceKey());
  const [{ key: next }, retry] = bodiesOf("replace_link");
  assert.deepEqual([retry.key, key], [next, FIRST]);

  answers.about = answers.me = (_, asker) => (asker === next ? { stored: true } : { code: "link_replaced" });
  await start();
  assert.deepEqual([recall("key", ""), recall("next_key", "")], [next, ""]);
  assert.deepEqual(await ask("me", {}), { stored: true });
});

test("of the players that a browser remembered, it becomes the first that the server keeps, or else one that has ended", async () => {
  remember("players", [{ key: FIRST }, { key: SECOND }, { key: THIRD }]);
  const known = { [FIRST]: { stored: false }, [SECOND]: { code: "link_replaced" }, [THIRD]: { stored: true } };
  answers.me = (_, asker) => known[asker];
  await start();
  assert.equal(key, THIRD);
  known[THIRD] = { stored: false };
  assert.equal(await earlierKey(), SECOND);
  known[SECOND] = { stored: false };
  assert.equal(await earlierKey(), null);
});

test("tables are handed over twenty at a time, each with the name, and a piece that is refused stays", async () => {
  await start();
  remember("tables", Object.fromEntries(Array.from({ length: 45 }, (_, n) => [`table${n}`, { keys: [FIRST] }])));
  remember("lessons", [7]);
  remember("settings", { name: "Ada", theme: "light" });
  answers.hand_over = ({ lessons }) => (lessons ? { code: "malformed" } : {});
  await handOver();
  assert.deepEqual(
    bodiesOf("hand_over").map(({ tables = {}, settings }) => `${Object.keys(tables).length} ${settings.name}`),
    ["0 Ada", "20 Ada", "20 Ada", "5 Ada"],
  );
  assert.deepEqual([handOverFailed(), recall("lessons", []), recall("tables", {})], [true, [7], {}]);
});

test("a table that is asked for again after a lost answer has the same token, and the next has another", async () => {
  await start();
  const table = { seats: [{ me: true }, { bot: "easy" }] };
  answers.make_table = lose;
  await assert.rejects(makeTable(table));
  answers.make_table = () => ({ id: "made" });
  await makeTable(table);
  await makeTable(table);
  const [first, retry, next] = bodiesOf("make_table").map(({ token }) => token);
  assert.equal(retry, first);
  assert.notEqual(next, first);
});

test("however much news comes during a reading of the list, one more reading follows it", async () => {
  await start();
  const news = [];
  answers.games = () => {
    if (!news.length) news.push(gameList.read(), gameList.read(), gameList.read());
    return { games: [], damaged: [], more: bodiesOf("games").length };
  };
  await gameList.read();
  await Promise.all(news);
  assert.deepEqual([bodiesOf("games").length, gameList.more], [2, 2]);
});

test("home reads its games at once, and the rest when the host first speaks or cannot be followed", async () => {
  await connect({ ...server, sawBuild() {}, listen: () => ({ close() {} }) }, earlierKey);
  answers.games = () => ({ games: [], damaged: [], more: 0 });
  answers.me = () => ({});
  answers.progress = () => ({ streak: bodiesOf("progress").length });
  const counts = () => ["games", "me", "progress"].map((name) => bodiesOf(name).length);
  const watch = new GamesWatch(new AbortController().signal);
  await watch.reading;
  assert.deepEqual(counts(), [1, 0, 0]);
  watch.receive({ type: "news" });
  while (progress.streak < 1) await new Promise(setImmediate);
  assert.deepEqual(counts(), [2, 1, 1]);
  watch.lost();
  while (progress.streak < 2) await new Promise(setImmediate);
  assert.deepEqual(counts(), [3, 2, 2]);
});
