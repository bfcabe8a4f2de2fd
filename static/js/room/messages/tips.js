// The tips that teach a first game, each shown once.

import { changeSettings, settings } from "../../settings.js";
import { proofShown, settledLetters } from "../notes/marks.js";
import { explains } from "../notes/why.js";
import { screen, sides, state } from "../state.js";
import { announce } from "./announcer.js";

/** @import { Notice, Side } from "../types" */

const GUESSES_PER_TIP = 2;
// After this many guesses the rows need the room, and a tip waits for the next game.
const LAST_GUESS_WITH_TIPS = 10;

/** @type {[name: string, applies: (side: Side) => boolean, text: string][]} */
const TIPS = [
  [
    "guess",
    () => true,
    "Each guess gets a number: how many of its letters are in the secret word.",
  ],
  [
    "proof",
    (side) => Object.keys(proofShown(side).proven).length > 0,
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
  [
    "why",
    (side) => explains() && side.guesses.length >= 4 && settledLetters(side).length > 0,
    "Wonder why a letter is proven or ruled out? Tap it in one of your guesses.",
  ],
];

/** Each tip of this visit: the number of guesses from which it counts as read. */
const readFrom = /** @type {Map<string, number>} */ (new Map());

/** @param {string[]} names */
export function markTipsSeen(...names) {
  changeSettings({ seenHints: [...new Set([...settings().seenHints, ...names])] });
}

/** @returns {Notice | null} */
export function tip() {
  const { mine } = sides();
  if (!mine || screen() !== "play" || mine.colours || state.view?.traits.guided) return null;
  const made = mine.guesses.length;
  const roomIsTaken = state.pad.ordersOpen || state.why || state.hintsOpen;
  if (roomIsTaken || made > LAST_GUESS_WITH_TIPS) return null;
  for (const [name, applies, text] of TIPS) {
    if (settings().seenHints.includes(name) || !applies(mine)) continue;
    // It is heard after the clue that led to it, which follows a render.
    if (!readFrom.has(name)) queueMicrotask(() => announce(text));
    const until = readFrom.get(name) ?? made + GUESSES_PER_TIP;
    readFrom.set(name, until);
    if (made < until) return { text, buttons: [["Got it", () => readFrom.set(name, 0)]] };
    markTipsSeen(name);
  }
  return null;
}
