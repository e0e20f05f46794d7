// One gesture does one thing: the second half of a double click never lands on a control whose meaning has changed.

const DOUBLE_TAP_MS = 400;
const FINGER_PX = 24;

let first = { meaning: "", time: 0, x: 0, y: 0 };
let byTouch = false;

/** What a click there would do, as far as it shows. @param {Element} target */
function meaningOf(target) {
  const control = target.closest("button, a, label, select, summary, [data-cell], .bubble");
  const attributes = ["data-id", "data-cell", "href", "aria-pressed", "aria-disabled"];
  return `${attributes.map((name) => control?.getAttribute(name))} ${control?.textContent}`;
}

/** @param {MouseEvent} event */
function onClick(event) {
  // A key, a script or a label makes a click with no pointer.
  if (!event.detail || /** @type {Element} */ (event.target).matches("label input")) return;
  const { timeStamp: time, clientX: x, clientY: y } = event;
  const meaning = meaningOf(/** @type {Element} */ (event.target));
  // Safari does not count taps.
  const tappedTwice = time - first.time < DOUBLE_TAP_MS && Math.hypot(x - first.x, y - first.y) < FINGER_PX;
  if ((byTouch ? tappedTwice : event.detail > 1) && meaning !== first.meaning) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else first = { meaning, time, x, y };
}

export function guardSecondClicks() {
  addEventListener("pointerdown", ({ pointerType }) => (byTouch = pointerType === "touch"), true);
  addEventListener("click", onClick, true);
}
