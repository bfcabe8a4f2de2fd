// The time on each clock: what the latest view said, less the time since it came. The device's own
// date and time play no part.

import { state } from "../state.js";

// More than any timer's drift.
const JUMP_MS = 2000;

const [page] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);

/** The first view came with the page, which may have been some time before its scripts did. */
let heard = { view: state.view, at: page?.responseStart ?? 0, offset: wallOffset() };

function wallOffset() {
  return Date.now() - performance.now();
}

/** @returns {boolean} Whether there is a new view. Call it as soon as there may be. */
export function followView() {
  if (heard.view === state.view) return false;
  heard = { view: state.view, at: performance.now(), offset: wallOffset() };
  return true;
}

/**
 * @param {"you" | "opponent"} who
 * @returns {number} In milliseconds. Negative once it has run out, and infinite with no clock.
 */
export function timeLeft(who) {
  const clock = heard.view?.clock;
  if (!clock) return Infinity;
  const elapsed = Math.max(0, (state.stoppedAt ?? performance.now()) - heard.at);
  return clock[who] - (clock.running === who ? elapsed : 0);
}

/** Either the device's clock was set, or the steady one stood still while the device slept. */
export function mayHaveSlept() {
  return Math.abs(wallOffset() - heard.offset) > JUMP_MS;
}
