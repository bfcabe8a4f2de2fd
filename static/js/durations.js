// A length of time in words, for a page that counts down. accounts/durations.py does the same on the
// server, and one table tests both.

import { plural } from "./dom.js";

const SECOND = 1000;
export const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const UNITS = [
  { name: "day", size: DAY, least: 3 * DAY },
  { name: "hour", size: HOUR, least: 2 * HOUR },
  { name: "minute", size: MINUTE, least: MINUTE },
];

/** @param {number} ms In which something must be done. There is at least as much as this says. */
export function leftInWords(ms) {
  const unit = UNITS.find(({ least }) => ms >= least);
  return unit ? plural(Math.floor(ms / unit.size), unit.name) : "under a minute";
}

/** @param {number} ms Until something can be done. It takes no longer than this says. */
export function waitInWords(ms) {
  const { name, size } = UNITS.find(({ least }) => ms >= least) ?? { name: "second", size: SECOND };
  return plural(Math.max(1, Math.ceil(ms / size)), name);
}
