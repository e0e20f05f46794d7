// Saving everything as one file, and restoring it.

/** @import { Edition } from "protocol" */

import { addEdition, ownEditions } from "../forms/editions.js";
import { gameList } from "../games/list.js";
import { download } from "../lib/files.js";
import { change } from "../lib/settings.js";
import { recall, remember, remembered } from "../lib/storage.js";
import { same } from "../text/editions.js";
import { loadLanguage } from "../text/words.js";
import { merged } from "./merging.js";
import { pocket } from "./transport.js";

export async function saveEverything() {
  // The keys to the tables are made again from the games.
  const { tables: _, ...rest } = remembered();
  const today = new Date().toLocaleDateString("sv");
  download(`spacemaze-backup-${today}.json`, await pocket.send("back_up", { remembered: rest }, {}));
}

/** @param {File} file @returns {Promise<Record<string, number>>} how many games had each outcome */
export async function restore(file) {
  const { games, remembered: saved } = await pocket.send("restore", file, {});
  const { editions = [], ...rest } = saved;
  // One that was restored before may have had to take another name.
  const isHere = (/** @type {Edition} */ saved) =>
    ownEditions().some((own) => own.name.startsWith(saved.name) && same(own, { ...saved, name: own.name }));
  for (const edition of editions.toReversed()) if (!isHere(edition)) addEdition(edition);
  const here = remembered();
  for (const [name, value] of Object.entries(rest)) remember(name, merged(here[name], value));
  change(recall("settings", {}));
  await Promise.all([loadLanguage(), gameList.read(true)]);
  return games;
}
