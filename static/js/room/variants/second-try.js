// A second try whose secret may not be the one that the player has just seen.

import { gettext } from "../../lib/translation.js";
import { state } from "../state.js";
import { addVariant } from "../variants.js";

/** @import { Notice, View } from "../types" */

let isDismissed = false;

/** @param {boolean} hasClues */
function whatChanged(hasClues) {
  if (state.origin?.deal === "different") {
    return hasClues
      ? gettext("The secret has changed. It is now a different word that fits the same clues.")
      : gettext("The secret has changed. It is now a different word.");
  }
  return hasClues
    ? gettext(
        "The secret was dealt afresh, so it may be a different word that fits the same clues.",
      )
    : gettext("The secret was dealt afresh, so it may be a different word.");
}

/**
 * @param {View} view
 * @returns {Notice | null}
 */
function notice({ branch, you }) {
  if (isDismissed || you.guesses.length !== branch?.guesses) return null;
  return {
    text: whatChanged(branch.guesses > 0),
    buttons: [[gettext("OK"), () => (isDismissed = true)]],
  };
}

addVariant({ notice });
