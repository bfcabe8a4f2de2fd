// What every countdown on the page shares.

import { refresh } from "./server/link.js";

export const TICK_MS = 200;
// The server ends a game within this long of its deadline, and says so unasked.
const PATIENCE_MS = 2500;

let askedAt = -Infinity;

/** @param {number} ms Rounded up, so that 0:00 means that there is none left. */
export function clockFace(ms) {
  const seconds = Math.ceil(Math.max(0, ms) / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/** Fetches the view, unless that was done a moment ago. Safe to call at every tick. */
export function askAgain() {
  if (performance.now() - askedAt < PATIENCE_MS) return;
  askedAt = performance.now();
  refresh();
}

/** @param {number} ms Left until a deadline. Only the server can say that it was missed. */
export function askIfOverdue(ms) {
  if (ms < -PATIENCE_MS) askAgain();
}
