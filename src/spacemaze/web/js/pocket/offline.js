// The page's side of working offline, and of moving to a new build.

/** @import { Runtime } from "./python.js" */

import { redraw } from "../lib/dom.js";
import { about } from "../net/host.js";

const workers = isSecureContext ? navigator.serviceWorker : undefined;

export const offline = {
  /** Only the service worker says "ready", having counted its files. @type {"impossible" | "preparing" | "ready" | "failed"} */
  state: workers ? "preparing" : "impossible",
  /** Whether a reload would bring a new build. */
  outdated: false,
};

/** Whether the page's files came through the service worker, and so as a rule cost no traffic. */
export const cameFromCache = Boolean(workers?.controller);

/** @type {Runtime | undefined} */
let runtime;
/** @type {Promise<void> | null} */
let keeping = null;

/** From now on, whatever the cache lacks is fetched. @param {Runtime} downloaded */
export function keepOffline(downloaded) {
  runtime = downloaded;
  refill();
}

/** It waits for the page's own download of Python, so that nothing large is downloaded twice. */
function refill() {
  if (workers && runtime) keeping ??= handOver(workers, runtime).finally(() => (keeping = null));
}

/** Gives what has been downloaded to the service worker, which fetches the rest.
 * @param {ServiceWorkerContainer} workers @param {Runtime} runtime */
async function handOver(workers, { files, urls, cache: cacheName }) {
  const request = { build: about.build, refill: true };
  try {
    const cache = await caches.open(cacheName);
    for (const [name, url] of Object.entries(urls))
      if (!(await cache.match(url))) await cache.put(url, new Response(files[name]));
    const registration = await workers.register("sw.js");
    const { installing, waiting, active } = registration;
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant" && !registration.active) show("failed");
    });
    if (!active) show("preparing");
    // A waiting worker has every file. A message would wake the old one, just as it stops to give way.
    else if (!waiting) active.postMessage(request);
  } catch {
    if (workers.controller) workers.controller.postMessage(request);
    else show("failed");
  }
}

/** @param {typeof offline.state} state */
function show(state) {
  offline.state = state;
  redraw();
}

workers?.addEventListener("message", ({ data: { build, state }, source }) => {
  // A worker that has been replaced may still be answering.
  if (!state || /** @type {ServiceWorker} */ (source).state === "redundant") return;
  offline.outdated = Boolean(about.build) && build !== about.build;
  show(state === "missing" ? "preparing" : state);
  if (state === "missing") refill();
  // Its files may have gone from the host, which then has a new build.
  if (state === "failed") lookForNewBuild();
});

async function lookForNewBuild() {
  if (workers?.controller) await (await workers.ready).update().catch(() => {});
}

workers?.controller?.postMessage({});
workers?.addEventListener("controllerchange", () => workers.controller?.postMessage({ build: about.build }));
// Any other app of this origin can empty the cache, and no event tells of it.
for (const event of ["focus", "hashchange", "online"]) addEventListener(event, refill);

// An installed app may stay open for weeks, and a browser looks for a new build only when a page loads.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  refill();
  lookForNewBuild();
});
