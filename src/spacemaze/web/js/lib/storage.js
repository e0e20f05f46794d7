// What the browser remembers. Where storage is refused or full, it is kept with the tab's history, and outlasts a reload.

const PREFIX = "spacemaze.";

/** @type {Record<string, unknown>} */
const unsaved = history.state?.unsaved ?? {};

export const storage = {
  /** Whether something could not be stored. */
  get failing() {
    return Object.keys(unsaved).length > 0;
  },
};

/** @template T @param {string} name @param {T} fallback @returns {T} */
export function recall(name, fallback) {
  if (Object.hasOwn(unsaved, name)) return /** @type {T} */ (unsaved[name]);
  try {
    const value = JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
    const fits = value !== null && typeof value === typeof fallback && Array.isArray(value) === Array.isArray(fallback);
    return fits ? /** @type {T} */ (value) : fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} name @param {unknown} value with none, it is forgotten */
export function remember(name, value) {
  const wasFailing = storage.failing;
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    delete unsaved[name];
  } catch {
    if (value === undefined) delete unsaved[name];
    else unsaved[name] = value;
  }
  if (wasFailing || storage.failing) carryUnsaved();
}

/** @param {string} name */
export const forget = (name) => remember(name, undefined);

/** Each entry of the history needs its own copy. */
export function carryUnsaved() {
  history.replaceState({ ...history.state, unsaved }, "");
}

/** The last that the page has heard of. */
let address = location.hash;
addEventListener("hashchange", () => (address = location.hash));

/** Changes the address without going anywhere, unless the player has just gone elsewhere. @param {string} hash */
export function noteAddress(hash) {
  if (location.hash !== address) return;
  history.replaceState(history.state, "", hash);
  address = location.hash;
}
