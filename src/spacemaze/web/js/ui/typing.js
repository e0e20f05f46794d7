// Typing is never a command, even if the field goes from under the typist's fingers, as when the game starts.

const PAUSE_MS = 1200;

let lastTyped = Number.NEGATIVE_INFINITY;

/** @param {EventTarget | null} target */
export const isField = (target) => target instanceof Element && target.matches("input, select, textarea");

export const isTyping = () => performance.now() - lastTyped < PAUSE_MS;

/** @param {KeyboardEvent} event */
function onKey(event) {
  const inText = isField(event.target) && /** @type {HTMLInputElement} */ (event.target).type === "text";
  if (event.key === "Tab" || event.key === "Escape" || (inText && event.key === "Enter")) {
    lastTyped = Number.NEGATIVE_INFINITY;
    return;
  }
  const stray = isTyping() && !isField(event.target);
  if (inText || stray) lastTyped = performance.now();
  if (!stray || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function guardTyping() {
  addEventListener("keydown", onKey, true);
  addEventListener("pointerdown", () => (lastTyped = Number.NEGATIVE_INFINITY), true);
}
