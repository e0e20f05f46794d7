// The page's side of working offline, and of moving to a new build.

/** @import { Downloaded } from "./runtime.js" */

import { redraw } from "../lib/dom.js";
import { about } from "../net/host.js";

const workers = isSecureContext ? navigator.serviceWorker : undefined;

/** @type {{state: "impossible" | "preparing" | "ready" | "failed"}} */
export const offline = { state: !workers ? "impossible" : workers.controller ? "ready" : "preparing" };

/** Whether the page's files came from the service worker, and so cost no traffic. */
export const isInstalled = offline.state === "ready";

/** Hands what has been downloaded to the service worker, which fetches the rest. @param {Downloaded} runtime */
export async function keepOffline({ files, urls }) {
  if (!workers) return;
  try {
    const cache = await caches.open(`spacemaze ${new URL(".", location.href)} ${about.build}`);
    for (const [name, url] of Object.entries(urls))
      if (!(await cache.match(url))) await cache.put(url, new Response(files[name]));
    const { installing, active } = await workers.register("sw.js");
    active?.postMessage(about.build);
    installing?.addEventListener("statechange", () => installing.state === "redundant" && noteFailure());
    await workers.ready;
    offline.state = "ready";
    redraw();
  } catch {
    noteFailure();
  }
}

function noteFailure() {
  if (offline.state !== "ready") offline.state = "failed";
  redraw();
}

let outdated = false;

// The service worker answers with its build.
workers?.addEventListener("controllerchange", () => workers.controller?.postMessage(about.build));
workers?.addEventListener("message", ({ data }) => (outdated = data.build ? data.build !== about.build : outdated));

// A new build waits until the player goes home, where nothing is under way.
addEventListener("hashchange", () => outdated && location.hash.length <= "#/".length && location.reload());

// An installed app may stay open for weeks, and a browser looks for a new build only when a page loads.
document.addEventListener("visibilitychange", async () => {
  if (!document.hidden && workers?.controller) await (await workers.ready).update().catch(() => {});
});
