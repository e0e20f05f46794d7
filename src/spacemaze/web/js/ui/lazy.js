// Code that is fetched only when someone needs it.

/** @import { AppScreen } from "./page.js" */

import { focus, redraw } from "../lib/dom.js";
import { unlessAborted } from "../lib/lifetime.js";
import { Refusal } from "../lib/refusal.js";
import { readAbout } from "../net/host.js";
import { why } from "../text/reasons.js";
import { placeholder } from "./page.js";

let hasFailed = false;

/** If the code does not come, that is told like any request with no answer. @template Module @param {Promise<Module>} loading */
export const fetched = (loading) =>
  loading.catch(async (error) => {
    if (error instanceof Refusal) throw error;
    // A browser remembers a failed import until the page is reloaded, so a second try does that, if the host is back.
    if (hasFailed) await readAbout().then(() => location.reload());
    hasFailed = true;
    throw new Refusal();
  });

/** @template Module @param {Promise<Module>} loading @param {(module: Module) => AppScreen} make @param {AbortSignal} signal
 * @returns {AppScreen} */
export function lazyScreen(loading, make, signal) {
  /** @type {AppScreen} */
  let screen = { view: () => placeholder(""), title: () => "" };
  unlessAborted(fetched(loading), signal)
    .then(
      (module) => (screen = make(module)),
      (error) => (screen.view = () => placeholder(why(error))),
    )
    .then(redraw)
    .then(() => focus("h1[tabindex]"));
  return { view: () => screen.view(), title: () => screen.title(), onKey: (event) => screen.onKey?.(event) };
}
