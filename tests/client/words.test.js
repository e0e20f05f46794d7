import assert from "node:assert/strict";
import { test } from "node:test";
import { t } from "../../src/spacemaze/web/js/text/words.js";
import { speak } from "./game.js";

const steps = (...counts) => counts.map((n) => t("steps", { n }));

test("English has two plural forms", async () => {
  await speak("en");
  assert.deepEqual(steps(0, 1, 2, 21), ["0 steps", "1 step", "2 steps", "21 steps"]);
});

test("Russian has three, by the last digits", async () => {
  await speak("ru");
  assert.deepEqual(steps(1, 2, 5, 11, 21, 112), ["1 шаг", "2 шага", "5 шагов", "11 шагов", "21 шаг", "112 шагов"]);
});

test("a missing message or an unfilled blank is an error", async () => {
  await speak("en");
  assert.throws(() => t("no.such.key"), /No message/);
  assert.throws(() => t("turn.of"), /No name/);
});

test("braces in a name are not taken for a blank", async () => {
  await speak("en");
  assert.equal(t("turn.of", { name: "{n}" }), "{n}’s turn:");
});
