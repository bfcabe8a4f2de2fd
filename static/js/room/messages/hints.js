// The hints that teach a first game, each shown once.

import { changeSettings, settings } from "../../settings.js";
import { screen, sides, state } from "../state.js";

/** @import { Notice, Side } from "../types" */

const GUESSES_PER_HINT = 2;

/** @type {[name: string, applies: (side: Side) => boolean, text: string][]} */
const HINTS = [
  ["guess", () => true, "Each guess gets a number: how many of its letters are in their word."],
  [
    "proof",
    (side) => Object.keys(side.proven).length > 0,
    "A filled tile is proven to be in the word. It may belong in any place.",
  ],
  [
    "cross",
    (side) => side.guesses.some(({ clue }) => clue !== 0),
    "Doubt a letter? Tap it in one of your guesses to cross it out.",
  ],
  [
    "mark",
    (side) => side.guesses.length >= 3,
    "Have a hunch? Use Mark letters to highlight it, then try letter orders.",
  ],
];

/** Each hint of this visit: the number of guesses from which it counts as read. */
const readFrom = /** @type {Map<string, number>} */ (new Map());

/** @returns {Notice | null} */
export function hint() {
  const { mine } = sides();
  if (!mine || screen() !== "play" || state.pad.ordersOpen || mine.colours) return null;
  const made = mine.guesses.length;
  for (const [name, applies, text] of HINTS) {
    if (settings().seenHints.includes(name) || !applies(mine)) continue;
    const until = readFrom.get(name) ?? made + GUESSES_PER_HINT;
    readFrom.set(name, until);
    if (made < until) return { text, buttons: [["Got it", () => readFrom.set(name, 0)]] };
    changeSettings({ seenHints: [...settings().seenHints, name] });
  }
  return null;
}
