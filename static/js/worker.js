// The service worker. It keeps one page, to show when the network fails, and it shows alerts. All
// else comes from the network, so nothing that it serves can be stale.

const SHOWN = "/alerts-shown";
const REMEMBERED = 200;

const kept = `offline-${site.version}`;
// Alerts are shown one at a time, or a repeat could arrive before the first was remembered.
let queue = Promise.resolve();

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

/** @returns {Promise<string[]>} The ids of the latest alerts. Storage may be blocked or full. */
async function shownIds() {
  try {
    return (await (await caches.match(SHOWN, { cacheName: "alerts" }))?.json()) ?? [];
  } catch {
    return [];
  }
}

/** @param {string[]} ids */
async function remember(ids) {
  const list = new Response(JSON.stringify(ids.slice(-REMEMBERED)));
  await (await caches.open("alerts")).put(SHOWN, list);
}

async function isSafari() {
  const subscription = await self.registration.pushManager.getSubscription().catch(() => null);
  return Boolean(subscription && new URL(subscription.endpoint).host.endsWith(".push.apple.com"));
}

/**
 * @param {Message | undefined} one
 * @param {Message} other
 */
function isLater(one, other) {
  return Date.parse(one?.sent_at ?? "") > Date.parse(other.sent_at ?? "");
}

/** @param {Message} arrived */
async function show(arrived) {
  const [shown, showing] = await Promise.all([shownIds(), self.registration.getNotifications()]);
  const earlier = showing.filter((old) => old.tag === arrived.tag);
  // A device that was offline gets all that it missed, in any order.
  /** @type {Message} */
  const message = earlier.find(({ data }) => isLater(data, arrived))?.data ?? arrived;
  const { title, body, tag, id, sent_at, count, awaiting } = message;
  // A sender that dies before it hears the answer sends the alert again.
  const isRepeat = message !== arrived || Boolean(id && shown.includes(id));
  if (isRepeat || earlier.length) {
    // Safari replaces nothing by its tag, and unsubscribes at the third push that shows nothing.
    if (await isSafari()) for (const old of earlier) old.close();
    else if (isRepeat) return;
  }
  // The time left that it gives was true when it was sent, so the device shows when that was.
  const timestamp = sent_at ? Date.parse(sent_at) : Date.now();
  const options = { body, tag, timestamp, icon: site.icon, data: message };
  const ringing = isRepeat ? { silent: true } : { renotify: Boolean(tag) };
  await self.registration.showNotification(title, { ...options, ...ringing });
  if (id && !isRepeat) await remember([...shown, id]).catch(() => {});
  if (!awaiting || showing.some(({ data }) => isLater(data, message))) return;

  // These were dealt with on another device.
  for (const old of count === awaiting.length ? showing : []) {
    const isOfAGame = !["streak", "daily"].includes(old.data?.kind);
    if (old.tag !== tag && isOfAGame && !awaiting.includes(old.tag)) old.close();
  }
  await navigator.setAppBadge?.(count);
}

/** @param {string} path */
async function visit(path) {
  const { href, origin } = new URL(path, location.origin);
  if (origin !== location.origin) return;
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = windows.find(({ url }) => url.split(/[?#]/)[0] === href);
  // Another window is never led away, since it may have a clock running.
  await (there ? there.focus() : self.clients.openWindow(href));
}

self.addEventListener("push", (event) => {
  queue = queue.then(() => show(event.data?.json())).catch(() => {});
  event.waitUntil(queue);
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(visit(event.notification.data.url));
});

/**
 * A browser may replace its push address while no page of the site is open.
 * @param {PushSubscription | null | undefined} replacement Some browsers leave this to the site.
 */
async function renew(replacement) {
  const { key, state, csrf_token } = await (await fetch("/api/push")).json();
  if (state === "off") return; // Its user has switched them off, or signed out.
  const subscription =
    replacement ??
    (await self.registration.pushManager.subscribe({
      userVisibleOnly: true,
      applicationServerKey: key,
    }));
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  await fetch("/api/push", {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrf_token },
    body: JSON.stringify({ ...subscription.toJSON(), zone }),
  });
}

self.addEventListener("pushsubscriptionchange", (event) => {
  // If this fails, the next page to be opened does it.
  event.waitUntil(renew(event.newSubscription).catch(() => {}));
});
