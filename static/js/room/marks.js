// How a letter is shown. Proof comes from the server, and a note never overrules it.

/** @import { Mark, Pad, Side } from "./types" */

/**
 * @param {Side} side
 * @param {Pad} pad
 * @param {string} letter
 * @returns {Mark}
 */
export function markOf(side, pad, letter) {
  if (side.proven[letter]) return "proven";
  if (side.absent.includes(letter)) return "absent";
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
  return letters.map((letter, place) => {
    const mark = markOf(side, pad, letter);
    const earlier = letters.slice(0, place).filter((other) => other === letter).length;
    return mark === "proven" && earlier >= side.proven[letter] ? "" : mark;
  });
}

const SPOKEN = {
  proven: ", in the word",
  absent: ", not in the word",
  noted: ", highlighted",
  crossed: ", crossed out",
  "": "",
};

/**
 * @param {HTMLElement} element A tile or key that can be pressed.
 * @param {string} letter
 * @param {Mark} mark
 */
export function showMark(element, letter, mark) {
  if (element.dataset.mark === mark) return;
  element.dataset.mark = mark;
  element.ariaLabel = letter.toUpperCase() + SPOKEN[mark];
}
