import assert from "node:assert/strict";
import { test } from "node:test";
import { h, mount, redraw } from "../../src/spacemaze/web/js/lib/dom.js";

function drawn(view) {
  const root = document.createElement("div");
  mount(root, view);
  return root;
}

test("a string becomes text, and never markup", () => {
  const root = drawn(() => h("p", { title: '"><b>' }, "<img src=x>", 0, null, false, ["!"]));
  assert.equal(root.querySelectorAll("*").length, 1);
  assert.equal(root.textContent, "<img src=x>0!");
});

test("an element with a key is kept when its siblings move, and dropped when its key goes", () => {
  let keys = ["a", "b", "c"];
  const root = drawn(() => keys.map((key) => h("li", { key }, key)));
  const [a, , c] = root.children;
  keys = ["c", "d", "a"];
  redraw();
  assert.equal(root.textContent, "cda");
  assert.ok(root.children[0] === c && root.children[2] === a);
});

test("a false attribute goes, but a false ARIA state stays", () => {
  let on = true;
  const button = drawn(() => h("button.x", { disabled: on, "aria-pressed": on, class: { on } })).firstChild;
  assert.deepEqual([button.disabled, button.className], [true, "x on"]);
  on = false;
  redraw();
  assert.deepEqual([button.disabled, button.getAttribute("aria-pressed"), button.className], [false, "false", "x"]);
});

test("what is being typed outlasts a redraw, until the value itself changes", () => {
  let value = "A";
  const field = drawn(() => h("input", { value })).firstChild;
  field.value = "Ad";
  redraw();
  assert.equal(field.value, "Ad");
  value = "";
  redraw();
  assert.equal(field.value, "");
});

test("a handler is followed by a redraw, and by another once its promise settles", async () => {
  let step = "idle";
  const onclick = async () => {
    step = "asked";
    await null;
    step = "answered";
  };
  const root = drawn(() => h("button", { onclick }, step));
  root.firstChild.click();
  assert.equal(root.textContent, "asked");
  await new Promise(setImmediate);
  assert.equal(root.textContent, "answered");
});
