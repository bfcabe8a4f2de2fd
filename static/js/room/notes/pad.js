// A seat's notes and draft as they are kept in the browser.

import { load, prune, save } from "../../storage.js";

/** @import { Pad } from "../types" */

const KEPT_MS = 90 * 24 * 60 * 60 * 1000;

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
  /** @type {(value: unknown, shape: RegExp) => string} */
  const text = (value, shape) => (typeof value === "string" && shape.test(value) ? value : "");
  /** @type {(value: unknown) => any[]} */
  const list = (value) => (Array.isArray(value) ? value : []);
  /** @type {(value: unknown) => boolean} */
  const isLetter = (value) => text(value, /^[a-z]$/) !== "";
  return {
    noted: [...new Set(list(stored.noted).filter(isLetter))],
    crossed: list(stored.crossed).filter(isLetter),
    slots: list(stored.slots).map((piece) =>
      isLetter(piece?.letter) ? { letter: piece.letter, extra: piece.extra === true } : null,
    ),
    ordersOpen: stored.ordersOpen === true,
    frame: text(stored.frame, /^[a-z_]{5}$/),
    typed: text(stored.typed, /^[a-z]{1,5}$/),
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
