// Alerts on this device: the service worker, the subscription, the icon's badge and notifications.

import { Refusal, request } from "./http.js";
import { onReturn } from "./navigation.js";
import { load, save } from "./storage.js";
import { gettext } from "./translation.js";

/**
 * @typedef {object} Inbox
 * @property {{code: string, kind: string, needs_you: boolean, awaits_you: boolean}[]} games
 * @property {number} count
 */

const RENEW_MS = 24 * 60 * 60 * 1000;
const SUBSCRIBE_MS = 20_000;
export const isGuest = !("account" in document.body.dataset);
/** Why alerts cannot be switched on, by `pushState`. */
export const OBSTACLES = {
  install: [
    gettext(
      // Translators: "Share" and "Add to Home Screen" are as an iPhone names them.
      "On an iPhone or iPad, alerts need the game on your Home Screen. Tap Share, then Add to Home Screen.",
    ),
    isGuest
      ? gettext("It starts empty, so bring your games with a code.")
      : gettext("Open it from there, and sign in."),
  ].join(" "),
  denied: gettext(
    "This browser blocks notifications from this site. Its site settings can allow them.",
  ),
  unsupported: gettext("This browser cannot get alerts from this site."),
};

/** At first, whether the session asked for alerts. `watchSubscription` then finds out the rest. */
let subscribed = document.querySelector("meta[name=wants-push]") !== null;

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
  // A daily's has done its work once the player is here.
  closeNotifications(({ tag, data }) =>
    ["streak", "daily"].includes(data?.kind) ? !document.hidden : !awaiting.includes(tag),
  );
}

/** @returns {"on" | "off" | keyof OBSTACLES} */
export function pushState() {
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker)) {
    const isIosTab = "standalone" in navigator && !navigator.standalone;
    // A chat app's own browser has no Add to Home Screen, and does not call itself Safari.
    const canInstall = isIosTab && isSecureContext && navigator.userAgent.includes("Safari/");
    return canInstall ? "install" : "unsupported";
  }
  if (Notification.permission === "denied") return "denied";
  return subscribed && Notification.permission === "granted" ? "on" : "off";
}

/** @param {string} text */
function bytesOf(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}

/** @param {{key: string, state: "on" | "off" | "lapsed"}} site As `GET /api/push` gives it. */
async function subscribe({ key, state }) {
  if (!(await registerWorker())) throw new Error("There is no service worker.");
  const { pushManager } = await navigator.serviceWorker.ready;
  const applicationServerKey = bytesOf(key);
  const old = await pushManager.getSubscription();
  const oldKey = new Uint8Array(old?.options.applicationServerKey ?? new ArrayBuffer(0));
  // A browser may go on giving out an address that its push service has dropped.
  if (state !== "on" || oldKey.join() !== applicationServerKey.join()) await old?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  if (state === "lapsed" && subscription.endpoint === load("push").endpoint) {
    throw new Error("The browser has no new address.");
  }
  await request("/api/push", { ...subscription.toJSON(), zone: zone() });
  subscribed = true;
  save("push", { endpoint: subscription.endpoint, zone: zone(), renewedAt: Date.now() });
}

/**
 * One tab at a time, or one could end the address that another has just been given.
 * @param {() => Promise<void>} work
 */
function inTurn(work) {
  // A browser that cannot reach its push service may never answer.
  const giveUp = () => new Promise((_, fail) => setTimeout(fail, SUBSCRIBE_MS));
  return navigator.locks.request("push", () => Promise.race([work(), giveUp()]));
}

function zone() {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/**
 * Call from a tap, the only time that a browser will ask.
 * @returns {Promise<string>} What went wrong in the browser, or "".
 * @throws {Refusal}
 */
export async function switchOn() {
  const permission = await Notification.requestPermission();
  if (permission === "denied") return OBSTACLES.denied;
  if (permission !== "granted") return gettext("Alerts stay off until you allow notifications.");
  try {
    await inTurn(async () => subscribe(await request("/api/push")));
    return "";
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return gettext("This browser could not set up alerts.");
  }
}

export async function switchOff() {
  await inTurn(() => request("/api/push/cancel", {}));
  subscribed = false;
}

async function renew() {
  const [site, worker] = await Promise.all([request("/api/push"), registerWorker()]);
  const current = await worker?.pushManager.getSubscription();
  const last = load("push");
  subscribed = site.state === "on" && Boolean(current);
  const isSame = subscribed && current?.endpoint === last.endpoint && zone() === last.zone;
  const isFresh = isSame && Math.abs(Date.now() - last.renewedAt) < RENEW_MS;
  if (site.state !== "off" && !isFresh) await subscribe(site);
}

/**
 * A browser or its push service may drop an address, and a device may travel. So this checks now,
 * and whenever the player returns.
 * @param {() => void} [onChecked] `pushState` is then "off" if no new address could be had.
 */
export function watchSubscription(onChecked) {
  async function check() {
    if (pushState() !== "on") return;
    await inTurn(renew).catch(() => {}); // The next check tries again.
    onChecked?.();
  }
  check();
  onReturn(check);
}
