// The letters that a key press means, whatever the keyboard's layout.

import { lettersIn } from "./draft.js";

/** Arabic has two letters on one key, and Thai and Hindi have keys for vowel marks alone. */
const ANOTHER_SCRIPT = /^(?:(?!\p{Script=Latin})[\p{L}\p{M}])+$/u;

/**
 * Keys that do not show their script. Greek and Hebrew have punctuation on Q and W, unlike that of
 * Dvorak, which must stay punctuation. Chromium cannot name Arabic's two letters on B.
 * @type {Record<string, string[]>}
 */
const ODD_KEYS = { KeyQ: [";", ":", "/"], KeyW: ["'"], KeyB: ["", "Unidentified"] };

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
  if (latin || !(ANOTHER_SCRIPT.test(key) || ODD_KEYS[code]?.includes(key))) return latin;
  return /^Key([A-Z])$/.exec(code)?.[1].toLowerCase() ?? "";
}
