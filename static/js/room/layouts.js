// The letters that a key press means, whatever the keyboard's layout.

import { lettersIn } from "./draft.js";

/** Arabic has two letters on one key, and Thai and Hindi have keys for vowel marks alone. */
const ANOTHER_SCRIPT = /^(?:(?!\p{Script=Latin})[\p{L}\p{M}])+$/u;

/**
 * What Greek and Hebrew keyboards give on the keys that are also marked Q and W. Dvorak and AZERTY
 * have other punctuation there, and it must stay punctuation.
 * @type {Record<string, string[]>}
 */
const PUNCTUATION = { KeyQ: [";", ":", "/"], KeyW: ["'"] };

/** @param {string} text */
export function hasAnotherScript(text) {
  return /(?!\p{Script=Latin})\p{L}/u.test(text.normalize("NFKD"));
}

/**
 * A Latin letter is taken as it is. A key of another script gives the Latin letter in its place.
 * @param {KeyboardEvent} event
 */
export function lettersOfKey({ key, code }) {
  const latin = [...key].length === 1 ? lettersIn(key) : "";
  if (latin || !(ANOTHER_SCRIPT.test(key) || PUNCTUATION[code]?.includes(key))) return latin;
  return /^Key([A-Z])$/.exec(code)?.[1].toLowerCase() ?? "";
}
