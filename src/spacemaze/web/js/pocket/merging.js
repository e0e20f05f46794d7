// Joins what a backup remembers to what this browser does, whatever it is about.

const isTable = (/** @type {unknown} */ value) => value?.constructor === Object;

/** Lists gain the items that they lack, and tables the keys. Where both have a value, this browser's stands.
 * @param {any} here @param {any} saved @returns {unknown} */
export function merged(here, saved) {
  if (isTable(here) && isTable(saved)) return { ...saved, ...here };
  if (!Array.isArray(here) || !Array.isArray(saved)) return here ?? saved;
  const known = new Set(here.map((item) => JSON.stringify(item)));
  return [...here, ...saved.filter((item) => !known.has(JSON.stringify(item)))];
}
