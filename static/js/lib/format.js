// Places and lengths of time in the page's language. common/wording.py does the same on the server,
// and one table tests both.

import { npgettext, PAGE_LANGUAGE, pgettext } from "./translation.js";

const SECOND = 1000;
export const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
// A browser may also list a tag that `Intl` throws on, such as "en-US@posix".
const OWN_TAG = new RegExp(`^${PAGE_LANGUAGE}(-[a-z]{2}|-\\d{3})?$`, "i");

/** For dates, times and numbers. A browser that has the page's language has its region's habits. */
export const LOCALE = navigator.languages.find((tag) => OWN_TAG.test(tag)) ?? PAGE_LANGUAGE;

/** @param {number} place In a ranking. */
export function ordinal(place) {
  const last = [11, 12, 13].includes(place % 100) ? 0 : place % 10;
  if (place === 1) return pgettext("first place", "1st");
  if (last === 1) return pgettext("place ending in 1", "%(place)sst", { place });
  if (last === 2) return pgettext("place ending in 2", "%(place)snd", { place });
  if (last === 3) return pgettext("place ending in 3", "%(place)srd", { place });
  return pgettext("any other place", "%(place)sth", { place });
}

/** @param {number} ms In which something must be done. There is at least as much as this says. */
export function leftInWords(ms) {
  const [days, hours, minutes] = [DAY, HOUR, MINUTE].map((unit) => Math.floor(ms / unit));
  if (days >= 3) return npgettext("time left", "%(count)s day", "%(count)s days", days);
  if (hours >= 2) return npgettext("time left", "%(count)s hour", "%(count)s hours", hours);
  if (minutes >= 1) return npgettext("time left", "%(count)s minute", "%(count)s minutes", minutes);
  return pgettext("time left", "under a minute");
}

/** @param {number} ms Until something can be done, as it follows "in". It takes no longer. */
export function waitInWords(ms) {
  const [days, hours, minutes, seconds] = [DAY, HOUR, MINUTE, SECOND].map((unit) =>
    Math.max(1, Math.ceil(ms / unit)),
  );
  if (ms >= 3 * DAY) return npgettext("after “in”", "%(count)s day", "%(count)s days", days);
  if (ms >= 2 * HOUR) return npgettext("after “in”", "%(count)s hour", "%(count)s hours", hours);
  if (ms >= MINUTE)
    return npgettext("after “in”", "%(count)s minute", "%(count)s minutes", minutes);
  return npgettext("after “in”", "%(count)s second", "%(count)s seconds", seconds);
}
