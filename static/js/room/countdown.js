// Asking the server what became of a deadline.

import { refresh } from "./server/link.js";

// The server ends a game within this long of its deadline, and says so unasked.
const PATIENCE_MS = 2500;

let askedAt = -Infinity;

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
