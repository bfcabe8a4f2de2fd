// Whether the game can be reached and, if not, on which side the trouble lies. Requests and sockets
// report here.

/**
 * "offline" is this device, and "down" the game. Silence could be either.
 * @typedef {"" | "offline" | "down" | "silent"} Outage
 */

const COME_BACK = 4503;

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
  return { "": "Connecting", offline: "Offline", down: "Game down", silent: "No answer" }[current];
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
 * @param {number} code A socket's closing code.
 * @returns {boolean} Whether the server closed it in order to stop.
 */
export function noteClosing(code) {
  const isGoodbye = code === COME_BACK;
  // Only the next try shows whether another server has taken over.
  if (saidGoodbye) noteSilence();
  saidGoodbye ||= isGoodbye;
  return isGoodbye;
}

addEventListener("offline", noteSilence);
addEventListener("online", () => current === "offline" && become(""));
