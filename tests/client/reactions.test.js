import assert from "node:assert/strict";
import { test } from "node:test";

import { lineAtTheEnd, lineNow, moodOf } from "../../src/spacemaze/web/js/stage/reactions.js";

const SEATS = [{ name: "Ada" }, { bot: "easy" }, { bot: "lynx" }, { name: "Tom", bot: "medium" }];
const roll = (round) => ({ kind: "roll", seat: 0, round });
const robs = (seat, owner) => ({ kind: "grab", seat, owner });
const delivers = (seat) => ({ kind: "board", seat });
const walks = (n) => Array.from({ length: n }, () => ({ kind: "walk", seat: 0 }));
const game = (...story) => ({ story, seats: SEATS, mine: [0] });
const said = (...story) => Object.values(lineNow(game(...story)) ?? {}).join(" ");

test("the rival who is concerned speaks of what has just happened", () => {
  assert.equal(said(roll(1)), "1 start");
  assert.equal(said(roll(2), robs(2, 0)), "2 robs");
  assert.equal(said(roll(2), robs(0, 2)), "2 robbed");
  assert.equal(said(roll(2), delivers(2)), "2 delivers");
  assert.equal(said(roll(2), delivers(0)), "1 concedes");
});

test("nothing is said of a grab on the hub, of a robbery among others, or by a bot that stands in", () => {
  for (const entry of [robs(1), robs(0), robs(1, 2), robs(3, 0), robs(0, 3), delivers(3)])
    assert.equal(said(roll(2), entry), "");
});

test("a line is said once in a game, a round has one at most, and it soon goes", () => {
  assert.equal(said(roll(2), robs(1, 0), roll(3), robs(1, 0)), "");
  assert.equal(said(roll(2), robs(1, 0), delivers(1)), "");
  assert.equal(said(roll(2), robs(1, 0), delivers(1), roll(3), delivers(1)), "1 delivers");
  assert.equal(said(roll(1), ...walks(5)), "1 start");
  assert.equal(said(roll(1), ...walks(20)), "");
});

test("a boast goes as soon as the artifact is taken back, by anyone", () => {
  assert.equal(said(roll(2), robs(1, 0), robs(0, 1)), "");
  assert.equal(said(roll(2), robs(1, 0), robs(2, 1)), "");
});

test("at the end the winner speaks, or a rival praises the player", () => {
  assert.deepEqual(lineAtTheEnd(game(), 2), { seat: 2, occasion: "wins" });
  assert.deepEqual(lineAtTheEnd(game(), 0), { seat: 1, occasion: "loses" });
  assert.deepEqual([lineAtTheEnd(game(), 3), lineAtTheEnd(game(), null)], [null, null]);
  assert.equal(lineAtTheEnd({ story: [], seats: [{ name: "Ada" }, { name: "Tom" }], mine: [0, 1] }, 0), null);
});

test("a face follows the artifact", () => {
  const moods = (...story) => [1, 2].map((seat) => moodOf(story, seat));
  assert.deepEqual(moods(robs(1)), ["glad", undefined]);
  assert.deepEqual(moods(robs(1), robs(2, 1)), ["startled", "glad"]);
  assert.deepEqual(moods(delivers(0)), ["startled", "startled"]);
  assert.deepEqual(moods(delivers(1), ...walks(20)), [undefined, undefined]);
});
