// What the browser remembers. Where storage is refused or full, it is kept with the tab's history, and outlasts a reload.

const PREFIX = "spacemaze.";

/** @type {Record<string, unknown>} */
const unsaved = history.state?.unsaved ?? {};
/** The keys to thousands of tables are not parsed again for each. @type {Map<string, {text: string, value: unknown}>} */
const parsed = new Map();

export const storage = {
  /** Whether something could not be stored. */
  get failing() {
    return Object.keys(unsaved).length > 0;
  },
};

/** The result is not to be changed. @template T @param {string} name @param {T} fallback @returns {T} */
export function recall(name, fallback) {
  if (Object.hasOwn(unsaved, name)) return /** @type {T} */ (unsaved[name]);
  try {
    const text = localStorage.getItem(PREFIX + name) ?? "null";
    if (parsed.get(name)?.text !== text) parsed.set(name, { text, value: JSON.parse(text) });
    const value = parsed.get(name)?.value;
    const fits = value !== null && typeof value === typeof fallback && Array.isArray(value) === Array.isArray(fallback);
    return fits ? /** @type {T} */ (value) : fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  const wasFailing = storage.failing;
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    delete unsaved[name];
  } catch {
    unsaved[name] = value;
  }
  if (wasFailing || storage.failing) carryUnsaved();
}

/** All that is remembered, by name. @returns {Record<string, unknown>} */
export function remembered() {
  const names = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  for (const name of names) recall(name, null);
  return { ...Object.fromEntries(names.map((name) => [name, parsed.get(name)?.value])), ...unsaved };
}

/** Each entry of the history needs its own copy. */
export function carryUnsaved() {
  history.replaceState({ ...history.state, unsaved }, "");
}

/** Changes the address without going anywhere. @param {string} hash */
export const noteAddress = (hash) => history.replaceState(history.state, "", hash);
