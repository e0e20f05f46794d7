// The page's side of working offline, and of moving to a new build.

/** @import { Downloaded } from "./runtime.js" */

import { redraw } from "../lib/dom.js";
import { about } from "../net/host.js";

const workers = isSecureContext ? navigator.serviceWorker : undefined;

export const offline = {
  /** @type {"impossible" | "preparing" | "ready" | "failed"} */
  state: !workers ? "impossible" : workers.controller ? "ready" : "preparing",
  /** Whether a reload would bring a new build. */
  outdated: false,
};

/** Whether the page's files came from the service worker, and so cost no traffic. */
export const cameFromCache = offline.state === "ready";

/** Hands what has been downloaded to the service worker, which fetches the rest. @param {Downloaded} runtime */
export async function keepOffline({ files, urls }) {
  if (!workers) return;
  try {
    const cache = await caches.open(`spacemaze ${new URL(".", location.href)} ${about.build}`);
    for (const [name, url] of Object.entries(urls))
      if (!(await cache.match(url))) await cache.put(url, new Response(files[name]));
    const { installing } = await workers.register("sw.js");
    workers.controller?.postMessage(about.build);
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

// The service worker answers with its own build.
workers?.addEventListener("controllerchange", () => workers.controller?.postMessage(about.build));
workers?.addEventListener("message", ({ data }) => {
  if (data.build) offline.outdated = data.build !== about.build;
});

// An installed app may stay open for weeks, and a browser looks for a new build only when a page loads.
document.addEventListener("visibilitychange", async () => {
  if (!document.hidden && workers?.controller) await (await workers.ready).update().catch(() => {});
});
