// Shows notices, which a closed page cannot, and on Android an open one cannot either.

/** `waiting` has the tags of all the games that wait for the player, unless there are too many. */
async function showPushed({ title, body, tag, wait, waiting }) {
  await self.registration.showNotification(title, { body, tag, renotify: true, icon: "icons/192.png", data: wait });
  for (const other of await self.registration.getNotifications())
    if (waiting && other.tag !== tag && !waiting.includes(other.tag)) other.close();
}

/** A notice names its table only by a tag, which the page looks up. */
async function openGame(tag) {
  const home = new URL(self.registration.scope);
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  // They are all the site's pages, also those of another game under a longer prefix.
  const page = pages.find(({ url }) => new URL(url).pathname.replace(/index\.html$/, "") === home.pathname);
  if (!page) return self.clients.openWindow(`${home}#/next/${tag}`);
  page.postMessage({ tapped: tag });
  return page.focus();
}

/** The page leaves a copy of its subscription here. Its secret proves the renewal, so the player's key is not needed. */
async function renewSubscription() {
  const cache = await caches.open("spacemaze-notices");
  const old = await (await cache.match("subscription"))?.json();
  if (!old) return;
  const options = { userVisibleOnly: true, applicationServerKey: old.serverKey };
  const { endpoint, keys } = (await self.registration.pushManager.subscribe(options)).toJSON();
  const fresh = { endpoint, p256dh: keys.p256dh, auth: keys.auth, language: old.language };
  const body = JSON.stringify({ ...fresh, old_endpoint: old.endpoint, old_auth: old.auth });
  if ((await fetch("ui/renew_subscription", { method: "POST", body })).ok)
    await cache.put("subscription", new Response(JSON.stringify({ ...old, ...fresh })));
}

// The pages need nothing from this worker, so a new release's takes over at once.
if (!self.SITE) self.addEventListener("install", () => self.skipWaiting());
// One at a time, or an earlier notice would close a later one.
self.addEventListener("push", (event) =>
  event.waitUntil(navigator.locks.request("spacemaze-tray", () => showPushed(event.data.json()))),
);
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openGame(event.notification.tag));
});
self.addEventListener("pushsubscriptionchange", (event) =>
  event.waitUntil(navigator.locks.request("spacemaze-notices", renewSubscription)),
);
