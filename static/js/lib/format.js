// Numbers and lengths of time in words. common/durations.py words a length of time in the same
// way on the server, and one table tests both.

const SECOND = 1000;
export const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const UNITS = [
  { name: "day", size: DAY, least: 3 * DAY },
  { name: "hour", size: HOUR, least: 2 * HOUR },
  { name: "minute", size: MINUTE, least: MINUTE },
];
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export function plural(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/** @param {number} place */
export function ordinal(place) {
  return `${place}${SUFFIXES[ORDINALS.select(place)]}`;
}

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
