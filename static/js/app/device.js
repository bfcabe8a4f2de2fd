// What the site keeps on the device outside its pages: a service worker, a badge, notifications.

/**
 * @typedef {object} Inbox
 * @property {{code: string, kind: string, needs_you: boolean, awaits_you: boolean}[]} games
 * @property {number} count
 */

/** @returns {Promise<ServiceWorkerRegistration | undefined>} None on plain HTTP, or if blocked. */
export function registerWorker() {
  const registering = navigator.serviceWorker?.register("/service-worker.js");
  return Promise.resolve(registering).catch(() => undefined);
}

/** @param {(notification: Notification) => boolean} isSpent */
export async function closeNotifications(isSpent) {
  try {
    const registration = await navigator.serviceWorker?.getRegistration();
    const showing = (await registration?.getNotifications?.()) ?? [];
    for (const notification of showing.filter(isSpent)) notification.close();
  } catch {
    // Where the worker is blocked, there are none.
  }
}

/** @param {Inbox} inbox The icon gets its count, and alerts that are no longer true go. */
export function mirrorInbox({ games, count }) {
  navigator.setAppBadge?.(count).catch(() => {});
  const awaiting = games.filter((game) => game.awaits_you).map((game) => game.code);
  // A streak's has done its work once the player is here.
  closeNotifications(({ tag, data }) =>
    data?.kind === "streak" ? !document.hidden : !awaiting.includes(tag),
  );
}
