// Shows notices, which a closed page cannot, and on Android an open one cannot either.

self.addEventListener("push", (event) => {
  const { title, body, tag } = event.data.json();
  event.waitUntil(self.registration.showNotification(title, { body, tag, renotify: true, icon: "icons/192.png", data: "#/next" }));
});

// A pushed notice names no table, so the page finds the one that waits.
self.addEventListener("notificationclick", (event) => {
  const { notification } = event;
  notification.close();
  const show = async () => {
    const [page] = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
    if (!page) return self.clients.openWindow(`./${notification.data ?? ""}`);
    if (notification.data) page.postMessage(notification.data);
    return page.focus();
  };
  event.waitUntil(show());
});
