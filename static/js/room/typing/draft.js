// The word being typed. Pure functions of a pad.

/** @import { Pad } from "../types" */

export const GAP = "_";
const BLANK = GAP.repeat(5);

/**
 * @param {Pad} pad
 * @returns {string[]} Five places, each a letter or a gap.
 */
export function draftPlaces({ frame, typed }) {
  const letters = [...typed];
  return [...(frame || BLANK)].map((place) => (place === GAP ? (letters.shift() ?? GAP) : place));
}

/** @param {Pad} pad */
export function draftText(pad) {
  return draftPlaces(pad).join("").replaceAll(GAP, "");
}

/**
 * @param {Pad} pad
 * @param {string} typed Letters past the last gap are dropped.
 * @returns {Partial<Pad>}
 */
export function withTyped({ frame }, typed) {
  return { typed: typed.slice(0, (frame || BLANK).split(GAP).length - 1) };
}

/**
 * Takes back the last letter typed, and after those the last letter that came from the slots.
 * @param {Pad} pad
 * @returns {Partial<Pad>}
 */
export function withoutLast({ frame, typed }) {
  if (typed) return { typed: typed.slice(0, -1) };
  return { frame: frame.replace(/[a-z](?=_*$)/, GAP).replace(BLANK, "") };
}

/**
 * The letters that tiles can show, out of what was typed or pasted.
 * @param {string} text
 */
export function lettersIn(text) {
  /** @type {Record<string, string>} */
  const folds = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i" };
  const plain = text.normalize("NFKD").toLowerCase();
  return plain.replace(/[^a-z]/g, (other) => folds[other] ?? "");
}
