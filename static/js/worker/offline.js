// The service worker keeps one page, to show when the network fails. All else comes from the
// network, so nothing that it serves can be stale.

const kept = `offline-${site.version}`;

async function keepOfflinePage() {
  await (await caches.open(kept)).addAll([site.offline, ...site.files]);
  await self.skipWaiting();
}

async function dropOlderPages() {
  const older = (await caches.keys()).filter((name) => /^offline-/.test(name) && name !== kept);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} standIn
 */
async function fetchOr(request, standIn) {
  try {
    return await fetch(request);
  } catch {
    return (await caches.match(standIn, { cacheName: kept, ignoreVary: true })) ?? Response.error();
  }
}

self.addEventListener("install", (event) => event.waitUntil(keepOfflinePage()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderPages()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  // A form is left to the browser, which keeps what was typed and offers to send it again.
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(fetchOr(request, site.offline));
  else if (site.files.includes(pathname)) event.respondWith(fetchOr(request, pathname));
});
