// How a letter is shown. Proof comes from the server, and a note never overrules it.

/** @import { Mark, Pad, Side } from "../types" */

/** @type {Record<string, Mark>} */
export const COLOUR_MARKS = { g: "placed", y: "elsewhere", "-": "missing" };

/**
 * @param {Side} side
 * @param {Pad} pad
 * @param {string} letter
 * @returns {Mark}
 */
export function markOf(side, pad, letter) {
  if (side.colours) return COLOUR_MARKS[side.colours[letter]] ?? "";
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
  // A colour belongs to one tile of one guess, and says nothing of a draft.
  if (side.colours) return letters.map(() => "");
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
  placed: ", in place",
  elsewhere: ", elsewhere in the word",
  missing: ", missing",
  "": "",
};

/**
 * @param {string} word
 * @param {string} colours
 */
export function coloursInWords(word, colours) {
  const tiles = [...word.toUpperCase()];
  return tiles.map((letter, n) => letter + SPOKEN[COLOUR_MARKS[colours[n]]].slice(1)).join(", ");
}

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
