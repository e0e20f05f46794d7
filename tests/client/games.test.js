import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { hasBeaten, ladderMove, nextRival, noteDuels } from "../../src/spacemaze/web/js/games/ladder.js";
import { scores } from "../../src/spacemaze/web/js/games/scores.js";
import { change } from "../../src/spacemaze/web/js/lib/settings.js";
import { about } from "../../src/spacemaze/web/js/net/host.js";
import { keep } from "../../src/spacemaze/web/js/net/keyring.js";

let count = 0;
const game = (rival, won, more) => ({
  id: `table${++count}`,
  updated: count,
  seat: 0,
  origin: "played",
  seats: [{ name: "Ada" }, typeof rival === "string" ? { bot: rival } : rival],
  result: { winner: won ? 0 : 1 },
  ...more,
});
const play = (rival, won, more) => {
  const played = game(rival, won, more);
  noteDuels([played]);
  return [ladderMove(played.id), nextRival()];
};

beforeEach(() => {
  localStorage.clear();
  about.ladder = ["first", "second", "third", "last"];
  change({ level: "", name: "" });
});

test("a win moves you up one, and two losses running move you down one", () => {
  assert.deepEqual(
    [play("first", true), play("second", true), play("third", false), play("third", false), play("second", false)],
    [
      ["up", "second"],
      ["up", "third"],
      ["shaky", "third"],
      ["down", "second"],
      ["shaky", "second"],
    ],
  );
});

test("a win between two losses saves the rung, and beating a weaker rival gains none", () => {
  play("first", true);
  assert.deepEqual(
    [play("second", false), play("first", true), play("second", false)],
    [
      ["shaky", "second"],
      ["stays", "second"],
      ["shaky", "second"],
    ],
  );
});

test("the ladder has two ends, and reaching above your rung costs nothing", () => {
  assert.deepEqual(
    [play("first", false), play("first", false)],
    [
      ["stays", "first"],
      ["stays", "first"],
    ],
  );
  play("first", true);
  assert.deepEqual(
    [play("last", false), play("last", false), play("last", true)],
    [
      ["stays", "second"],
      ["stays", "second"],
      ["top", "last"],
    ],
  );
  assert.deepEqual(about.ladder.filter(hasBeaten), ["first", "last"]);
});

test("a head start, a third seat, a stand-in, a stopped game or one played on from a replay moves nobody", () => {
  const three = { seats: [{ name: "Ada" }, { bot: "first" }, { bot: "first" }] };
  const standIn = { seats: [{ name: "Ada" }, { name: "Ben", bot: "first" }] };
  for (const more of [
    { head_start: true },
    three,
    standIn,
    { result: { winner: null } },
    { origin: "forked" },
    { seat: null },
  ])
    assert.deepEqual(play("first", true, more), [null, "first"]);
});

test("games already played count in the order of their ends, from the level that was chosen before there was a ladder", () => {
  change({ level: "second" });
  assert.equal(nextRival(), "second");
  noteDuels([game("second", false), game("second", false), game("first", true)].reverse());
  assert.equal(nextRival(), "second");
});

test("a win by the bot that took over a resigned seat counts as a loss", () => {
  const resigned = game("first", true, {
    seats: [{ name: "Ada", bot: "second", resigned: true }, { bot: "first" }, { bot: "first" }],
  });
  assert.deepEqual([...scores([resigned])], [["first", { name: undefined, won: 0, lost: 1 }]]);
});

test("two players with one name have a score each, and a person called as a bot is not that bot", () => {
  const games = [
    game({ name: "Bob" }, true, { players: ["pa", "pb"] }),
    game({ name: "Bob" }, false, { players: ["pa", "pc"] }),
    game({ name: "first" }, true),
    game("first", false),
  ];
  assert.deepEqual(
    [...scores(games).values()].map(({ won }) => won),
    [1, 0, 1, 0],
  );
});

test("at one screen with no player, you are the same person when the seats move round", () => {
  const names = [{ name: "Zoe" }, { name: "Ben" }];
  const games = [names, names.toReversed()].map((seats) => game("", true, { seat: null, seats }));
  for (const { id } of games) keep(id, { host_key: null, keys: ["a", "b"], seats: [0, 1] });
  change({ name: "Zoe" });
  assert.deepEqual([...scores(games).values()], [{ name: "Ben", won: 1, lost: 1 }]);
});
