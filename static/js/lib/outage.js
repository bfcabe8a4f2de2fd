// Whether the game can be reached and, if not, on which side the trouble lies. Requests and sockets
// report here.

import { pgettext } from "./translation.js";

/**
 * "offline" is this device, and "down" the game. Silence could be either.
 * @typedef {"" | "offline" | "down" | "silent"} Outage
 */

/** @type {Outage} */
let current = "";
// The server said that it was stopping, so the silence that follows is its own.
let saidGoodbye = false;
/** @type {Set<() => void>} */
const listeners = new Set();

/** Empty while the game answers. */
export function outage() {
  return current;
}

export function outageInBrief() {
  return {
    "": pgettext("connection", "Connecting"),
    offline: pgettext("connection", "Offline"),
    down: pgettext("connection", "Game down"),
    silent: pgettext("connection", "No answer"),
  }[current];
}

/**
 * @param {() => void} listener
 * @returns {() => void} Stops listening.
 */
export function onOutageChange(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** @param {Outage} next */
function become(next) {
  if (next === current) return;
  current = next;
  for (const listener of listeners) listener();
}

/** @param {{error?: {code: string}}} answer A reply or a frame. */
export function noteAnswer({ error }) {
  saidGoodbye = false;
  become(error?.code === "unavailable" ? "down" : "");
}

export function noteSilence() {
  if (navigator.onLine) return become(saidGoodbye ? "down" : "silent");
  saidGoodbye = false;
  become("offline");
}

/**
 * @param {boolean} isGoodbye Whether the server closed the socket with "come back".
 * @param {boolean} wasLive
 */
export function noteClosing(isGoodbye, wasLive) {
  // A sign-in is followed by a goodbye too, so only a try that fails shows that the game is down.
  if (saidGoodbye && !wasLive) noteSilence();
  saidGoodbye ||= isGoodbye;
}

addEventListener("offline", noteSilence);
addEventListener("online", () => current === "offline" && become(""));
