// Equal turns: what is said while the starter has found the word, and the other has a last guess.

import { byId, setText } from "../../lib/dom.js";
import { isSharedDevice, onChange, state } from "../state.js";
import { addVariant } from "../variants.js";
import { guessesMade } from "../wording.js";

/** @import { View } from "../types" */

const coverText = byId("cover-text");
const usualCover = coverText.textContent ?? "";

/** @param {View} view */
function status({ last_guess, you, opponent }) {
  if (!last_guess) return null;
  if (last_guess === "opponent" || state.reading) {
    const solver = state.reading ? opponent : you;
    return {
      headline: `Found it in ${guessesMade(solver)}!`,
      detail: `${state.reading ? `${you.name} has` : "They have"} one last guess, to draw.`,
    };
  }
  return {
    headline: isSharedDevice() ? `${you.name}, your last guess` : "Your last guess",
    detail: "They found your word. Find theirs to draw.",
  };
}

/** @param {View} view */
function costOfLeaving({ last_guess, you, opponent }) {
  if (last_guess === "opponent") {
    return `You have found the word, but leaving now counts as your loss. Stay for ${opponent?.name}’s last guess, and you will win or draw.`;
  }
  if (last_guess !== "you") return null;
  const win = `${opponent?.name} wins in ${guessesMade(opponent)}.`;
  return isSharedDevice()
    ? `${you.name} gives up the last guess, and ${win}`
    : `You give up your last guess. It counts as your loss, and ${win}`;
}

addVariant({
  status,
  costOfLeaving,
  reasonToReturn: ({ last_guess }) => (last_guess === "you" ? "Your last guess" : null),
});

onChange(() => {
  const { last_guess, you, opponent } = state.view ?? {};
  const news = `${opponent?.name} has found the word. ${you?.name} has one last guess, to draw.`;
  setText(coverText, last_guess ? news : usualCover);
});
