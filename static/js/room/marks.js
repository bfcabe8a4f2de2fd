// How a letter is shown. Proof comes from the server, and a note never overrules it.

import { pgettext } from "../lib/translation.js";
import { state } from "./state.js";

/** @import { Mark, Pad, Proof, Side } from "./types" */

/** @type {Record<string, Mark>} */
export const COLOUR_MARKS = { g: "placed", y: "elsewhere", "-": "missing" };

export function helpLevel() {
  return state.view?.traits.guided ? "full" : state.help;
}

/**
 * As much of the server's proof as the player has chosen to see. Read proof only through this.
 * @param {Side} side
 * @returns {Proof}
 */
export function proofShown({ proven, absent, impossible = absent }) {
  if (helpLevel() === "notes") return { proven: {}, out: [] };
  /** @type {(letter: string) => boolean} */
  const isShown = (letter) => !state.withheld.includes(letter);
  return {
    proven: Object.fromEntries(Object.entries(proven).filter(([letter]) => isShown(letter))),
    out: (helpLevel() === "full" ? impossible : absent).filter(isShown),
  };
}

/** @param {Side} side */
export function settledLetters(side) {
  const { proven, out } = proofShown(side);
  return [...Object.keys(proven), ...out];
}

/**
 * @param {Side} side
 * @param {string} letter
 */
export function isSettled(side, letter) {
  return settledLetters(side).includes(letter);
}

/**
 * @param {Side} side
 * @param {Pad} pad
 * @param {string} letter
 * @returns {Mark}
 */
export function markOf(side, pad, letter) {
  if (side.colours) return COLOUR_MARKS[side.colours[letter]] ?? "";
  const { proven, out } = proofShown(side);
  if (proven[letter]) return "proven";
  if (out.includes(letter)) return "absent";
  if (pad.noted.includes(letter)) return "noted";
  return pad.crossed.includes(letter) ? "crossed" : "";
}

/**
 * A row shows no more proven copies of a letter than are proven.
 * @param {Side} side
 * @param {Pad} pad
 * @param {string[]} letters
 * @returns {Mark[]}
 */
export function marksOfRow(side, pad, letters) {
  // A colour belongs to one tile of one guess, and says nothing of a draft.
  if (side.colours) return letters.map(() => "");
  return letters.map((letter, place) => {
    const mark = markOf(side, pad, letter);
    const earlier = letters.slice(0, place).filter((other) => other === letter).length;
    return mark === "proven" && earlier >= side.proven[letter] ? "" : mark;
  });
}

export const SPOKEN = {
  proven: pgettext("a letter is", "in the word"),
  absent: pgettext("a letter is", "not in the word"),
  noted: pgettext("a letter is", "highlighted"),
  crossed: pgettext("a letter is", "crossed out"),
  placed: pgettext("a letter is", "in place"),
  elsewhere: pgettext("a letter is", "elsewhere in the word"),
  missing: pgettext("a letter is", "missing"),
  "": "",
};

/**
 * @param {string} word
 * @param {string} colours
 */
export function coloursInWords(word, colours) {
  const tiles = [...word.toUpperCase()];
  return tiles.map((letter, n) => `${letter} ${SPOKEN[COLOUR_MARKS[colours[n]]]}`).join(", ");
}

/**
 * @param {HTMLElement} element A tile or key that can be pressed.
 * @param {string} letter
 * @param {Mark} mark
 * @param {string} [more] The end of its spoken name.
 */
export function showMark(element, letter, mark, more = "") {
  const label = [letter.toUpperCase(), SPOKEN[mark], more].filter(Boolean).join(", ");
  if (element.getAttribute("aria-label") === label) return;
  element.dataset.mark = mark;
  element.setAttribute("aria-label", label);
}
