// A second try whose secret may not be the one that the player has just seen.

import { state } from "../state.js";
import { addVariant } from "../variants.js";

/** @import { Notice, View } from "../types" */

let isDismissed = false;

/**
 * @param {View} view
 * @returns {Notice | null}
 */
function notice({ branch, you }) {
  if (isDismissed || you.guesses.length !== branch?.guesses) return null;
  const word = branch.guesses ? "word that fits the same clues" : "word";
  const text =
    state.origin?.deal === "different"
      ? `The secret has changed. It is now a different ${word}.`
      : `The secret was dealt afresh, so it may be a different ${word}.`;
  return { text, buttons: [["OK", () => (isDismissed = true)]] };
}

addVariant({ notice });
