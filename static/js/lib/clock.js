// The time by the server's clock, by which every deadline is measured. The device's may be wrong,
// and may be put right at any moment.

import { Refusal, request } from "./http.js";

const JUMP_MS = 2000;
const ASK_AGAIN_MS = 2000;
export const TICK_MS = 200;

/** The last time that the server gave, and what the device's two clocks read at that moment. */
let told = { server: Date.now(), wall: Date.now(), steady: performance.now() };
let askedAt = -Infinity;

/** @param {string} now As the server has just sent it. */
export function setServerTime(now) {
  told = { server: Date.parse(now), wall: Date.now(), steady: performance.now() };
}

/** In milliseconds, as `Date.now`. After a sleep it is behind until the server has answered. */
export function serverNow() {
  const elapsed = performance.now() - told.steady;
  // Either the device's clock was set, or the steady one stood still while the device slept.
  if (Math.abs(Date.now() - told.wall - elapsed) > JUMP_MS) askServer();
  return told.server + elapsed;
}

/**
 * Sets the time afresh. Safe to call at every tick.
 * @returns {Promise<Record<string, string> | null>} Today's date in each daily, by its rules. Null
 *   if the server was asked a moment ago, or did not answer.
 */
export async function askServer() {
  if (performance.now() - askedAt < ASK_AGAIN_MS) return null;
  askedAt = performance.now();
  try {
    const { now, today } = await request("/api/time");
    setServerTime(now);
    return today;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return null;
  }
}

/** @param {number} ms Rounded up, so that 0:00 means that there is none left. */
export function clockFace(ms) {
  const seconds = Math.ceil(Math.max(0, ms) / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}
