// When a daily's day ends and its deadlines fall, on this device's calendar.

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

/** @param {string} moment */
export function localDeadline(moment) {
  return new Date(moment).toLocaleString([], {
    weekday: "long",
    hour: "numeric",
    minute: "2-digit",
  });
}
