const rules = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} place */
export function ordinal(place) {
  return `${place}${SUFFIXES[rules.select(place)]}`;
}
