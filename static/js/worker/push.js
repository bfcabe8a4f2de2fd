// The service worker shows alerts, and opens their games.

const SHOWN = "/alerts-shown";
const REMEMBERED = 200;

// One at a time, or a repeat could arrive before the first was remembered.
let queue = Promise.resolve();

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
    if (old.tag !== tag && old.data?.kind !== "streak" && !awaiting.includes(old.tag)) old.close();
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
