import assert from "node:assert/strict";
import { test } from "node:test";
import { searchWasCutShort } from "../../src/spacemaze/web/js/pocket/slow_device.js";
import { toast, toastView } from "../../src/spacemaze/web/js/ui/messages.js";
import { speak } from "./game.js";

function isTold() {
  searchWasCutShort();
  const shown = JSON.stringify(toastView());
  toast("");
  return shown.includes("rivals think less");
}

test("a search that is cut short is told of once, and not if the page was hidden meanwhile", async ({ mock }) => {
  await speak("en");
  let now = 0;
  mock.method(Date, "now", () => now);
  const setHidden = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  setHidden(true);
  now += 60_000;
  assert.equal(isTold(), false);
  setHidden(false);
  assert.equal(isTold(), false);
  now += 60_000;
  assert.deepEqual([isTold(), isTold()], [true, false]);
});
