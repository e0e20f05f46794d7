// Keeps one whole build, and serves it. The site's `sw.js` sets `SITE`, and then runs this.

const worker = /** @type {any} */ (self);
/** @type {{build: string, document: string, files: Record<string, string>}} with each file's hash, by its address */
const site = worker.SITE;
const { scope } = worker.registration;
const CACHES = `spacemaze ${scope} `;

/** Fails unless every file is this build's own. What did arrive is kept for the next try. */
async function install() {
  const cache = await caches.open(CACHES + site.build);
  const keep = async (/** @type {[string, string]} */ [path, integrity]) => {
    const url = scope + path;
    if (await cache.match(url)) return;
    // An address with a hash in it always means the same bytes, so Python is downloaded again only if it has changed.
    const known = path.startsWith("ui/") && (await caches.match(url));
    const get = (/** @type {RequestCache} */ cache) => fetch(url, { integrity, cache });
    await cache.put(url, known || (await get("default").catch(() => get("reload"))));
  };
  await Promise.all(Object.entries(site.files).map(keep));
  // Open pages go on with their own build's files, whose addresses no other build has.
  await worker.skipWaiting();
}

/** @param {Request} request */
async function respond(request) {
  const path = request.url.slice(scope.length).split(/[?#]/)[0];
  if (path === "" || path === "index.html")
    return new Response(site.document, { headers: { "content-type": "text/html; charset=utf-8" } });
  const own = await caches.match(request, { cacheName: CACHES + site.build });
  return own ?? (await caches.match(request)) ?? fetch(request);
}

/** A page has said which build it runs. Once no page needs the older ones, they go. @param {any} event */
async function hear({ data, source }) {
  source.postMessage({ build: site.build });
  const pages = await worker.clients.matchAll({ type: "window" });
  const { installing, waiting } = worker.registration;
  if (data !== site.build || pages.length > 1 || installing || waiting) return;
  for (const name of await caches.keys())
    if (name.startsWith(CACHES) && name !== CACHES + site.build) await caches.delete(name);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(hear(event)));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(scope)) event.respondWith(respond(event.request));
});
