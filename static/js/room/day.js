// Where a daily stands in its day, by the server's clock.

import { endOf } from "../lib/calendar.js";
import { serverNow } from "../lib/clock.js";
import { minutesUntil } from "./state.js";

/** @import { Daily } from "./types" */

/** @param {Daily} daily */
export function isOver({ date, ends_at }) {
  return endOf(date, ends_at) <= serverNow();
}

/**
 * Whether playing to the end now would complete the day.
 * @param {Daily} daily
 */
export function stillCounts({ counts_until }) {
  return counts_until !== null && minutesUntil(counts_until) >= 0;
}
