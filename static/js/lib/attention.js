// Calling the player back to a background tab: its title and icon, a sound, a notification.

import { settings } from "./settings.js";
import { chime, prepareChime } from "./sound.js";

const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
const usualIcon = icon.href;
const usualTitle = document.title;

/** @type {Map<string, string>} By tag, the newest last. A game and a race can both call. */
const reasons = new Map();
/** @type {Notification | undefined} */
let notification;

/**
 * @param {string} reason
 * @param {NotificationOptions} details
 */
function ring(reason, details) {
  const { sound, notify } = settings();
  if (sound) chime();
  if (!notify) return;
  try {
    // By its tag alone, Safari would keep both, and other browsers would swap them unannounced.
    notification?.close();
    notification = new Notification(reason, { ...details, icon: usualIcon });
    notification.onclick = () => focus();
  } catch {
    // Phones allow notifications only from a service worker; the title and sound still call.
  }
}

/**
 * Rings once for each new reason. Call it again when the tab is shown or hidden.
 * @param {string} reason Why the player is wanted, or "" when they are not.
 * @param {NotificationOptions & {tag: string}} details
 */
export function callPlayer(reason, details) {
  const isNew = reason !== (reasons.get(details.tag) ?? "");
  if (isNew) reasons.delete(details.tag);
  if (reason) reasons.set(details.tag, reason);
  const newest = document.hidden && [...reasons.values()].at(-1);
  const title = newest ? `● ${newest} · ${usualTitle}` : usualTitle;
  if (document.title !== title) {
    document.title = title;
    icon.href = newest ? (icon.dataset.calling ?? usualIcon) : usualIcon;
  }
  if (newest && reason && isNew) ring(reason, details);
  if (!newest) notification?.close();
}

// Safari on iOS takes the end of a touch for a gesture.
for (const gesture of ["pointerup", "touchend", "keydown"]) {
  addEventListener(gesture, () => settings().sound && prepareChime());
}
