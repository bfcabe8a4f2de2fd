// This device's time zone, and when a daily's day ends and its deadlines fall on its calendar.

import { all } from "./dom.js";
import { LOCALE } from "./format.js";
import { gettext } from "./translation.js";

function storedOffset() {
  return document.cookie.match(/(?:^|; )utc_offset=([^;]*)/)?.[1] ?? "0";
}

/** The one for which the server made this page. */
export const offsetAtLoad = Number(storedOffset());

/** In minutes east of UTC. */
export function deviceOffset() {
  return 0 - new Date().getTimezoneOffset();
}

/**
 * Tells the server this device's time zone, by which Daily Colours turns over.
 * @returns {boolean} Whether the server had another.
 */
export function reportZone() {
  const before = storedOffset();
  document.cookie = `utc_offset=${deviceOffset()}; path=/; max-age=31536000; samesite=lax`;
  return storedOffset() !== before;
}

/**
 * @param {string} date
 * @param {string | null | undefined} endsAt Empty where a day ends at the player's own midnight.
 * @returns {number} In milliseconds, as `Date.now`.
 */
export function endOf(date, endsAt) {
  if (endsAt) return Date.parse(endsAt);
  // By the calendar, since a day on which the clocks change is not 24 hours long.
  const [year, month, day] = date.split("-").map(Number);
  return new Date(year, month - 1, day + 1).getTime();
}

/**
 * @param {string} moment
 * @param {boolean} isDated For one that may be weeks off, when a weekday alone would mislead.
 */
export function localDeadline(moment, isDated = false) {
  return new Date(moment).toLocaleString(LOCALE, {
    ...(isDated ? { weekday: "short", day: "numeric", month: "short" } : { weekday: "long" }),
    hour: "numeric",
    minute: "2-digit",
  });
}

/** @param {ParentNode} root Its deadlines say how long is left, as the server knows no better. */
export function showDeadlines(root) {
  for (const time of all("[data-deadline]", root)) {
    const isDated = time.dataset.deadline === "dated";
    const date = localDeadline(time.getAttribute("datetime") ?? "", isDated);
    // Translators: the date has a time of day in it.
    if (isDated) time.textContent = gettext("Open until %(date)s", { date });
    // Translators: takes the place of "for 3 hours" in "No. 7 still counts for 3 hours."
    else time.textContent = gettext("until %(date)s", { date });
  }
}
