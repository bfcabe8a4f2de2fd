// A pad is one seat's notes and the word that it is typing, as they are kept in the browser.

import { load, prune, save } from "../lib/storage.js";
import { ALPHABET, LENGTH } from "./word-set.js";

/** @import { Pad } from "./types" */

const KEPT_MS = 90 * 24 * 60 * 60 * 1000;
export const GAP = "_";
const BLANK = GAP.repeat(LENGTH);

/** @returns {Pad} */
export function emptyPad() {
  return { noted: [], crossed: [], slots: [], ordersOpen: false, frame: "", typed: "" };
}

/** @param {string} key */
export function loadPad(key) {
  return readPad(load(key));
}

/**
 * Anything that does not have the expected shape is left out.
 * @param {Record<string, any>} stored
 * @returns {Pad}
 */
export function readPad(stored) {
  /** @type {(value: unknown, shape: string) => string} */
  const text = (value, shape) =>
    typeof value === "string" && new RegExp(`^${shape}$`).test(value) ? value : "";
  /** @type {(value: unknown) => any[]} */
  const list = (value) => (Array.isArray(value) ? value : []);
  /** @type {(value: unknown) => boolean} */
  const isLetter = (value) => text(value, `[${ALPHABET}]`) !== "";
  return {
    noted: [...new Set(list(stored.noted).filter(isLetter))],
    crossed: list(stored.crossed).filter(isLetter),
    slots: list(stored.slots).map((piece) =>
      isLetter(piece?.letter) ? { letter: piece.letter, extra: piece.extra === true } : null,
    ),
    ordersOpen: stored.ordersOpen === true,
    frame: text(stored.frame, `[${ALPHABET}${GAP}]{${LENGTH}}`),
    typed: text(stored.typed, `[${ALPHABET}]{1,${LENGTH}}`),
  };
}

/**
 * @param {string} key
 * @param {Pad} pad
 */
export function savePad(key, pad) {
  save(key, { ...pad, savedAt: Date.now() });
}

export function pruneOldPads() {
  prune("notes:", ({ savedAt }) => Date.now() - savedAt > KEPT_MS);
}

/**
 * @param {Pad} pad
 * @returns {string[]} A letter or a gap for each place in the word.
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
  return { frame: frame.replace(/[^_](?=_*$)/, GAP).replace(BLANK, "") };
}
