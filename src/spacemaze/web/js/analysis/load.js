// The one door to the analysis board. Its scripts and styles are fetched only when it is first opened.

/** @import { AppScreen } from "../ui/page.js" */

import { fileUrl } from "../lib/files.js";
import { why } from "../text/reasons.js";
import { t } from "../text/words.js";
import { fetched, lazyScreen } from "../ui/lazy.js";
import { placeholder } from "../ui/page.js";

/** @type {Promise<unknown> | null} */
let styled = null;

function addStyles() {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: fileUrl("css/analysis.css") });
  document.head.append(link);
  return new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
}

export async function loadAnalysis() {
  styled ??= addStyles();
  styled.catch(() => (styled = null));
  return (await fetched(Promise.all([import("./index.js"), styled])))[0];
}

/** @param {string | undefined} link @param {AbortSignal} signal @returns {AppScreen} */
export function analysisScreen(link, signal) {
  const title = () => t("analysis");
  const opening = loadAnalysis()
    .then(({ AnalysisBoard }) => AnalysisBoard.atAddress(link, signal))
    .then((board) => ({ title, view: () => board.view(), onKey: board.onKey.bind(board) }))
    .catch((error) => ({ title, view: () => placeholder(why(error)) }));
  return lazyScreen(opening, (screen) => screen, signal);
}
