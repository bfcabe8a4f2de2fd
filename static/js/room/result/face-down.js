// After a lost duel, a setting keeps the word that was not found face down until it is turned over.

import { settings } from "../../settings.js";
import { load, save } from "../../storage.js";
import { hasSolved, state, update } from "../state.js";
import { isContinuationOver } from "./continuation.js";

/** @import { View } from "../types" */

// Among the game's notes, so that it is cleared away with them.
const KEY = `notes:${state.code}:turned`;

/**
 * Whether someone here has lost without finding the word.
 * @param {View} view A shared device shows the winner's side, with the loser looking on.
 */
export function hasLoser(view) {
  const { result, traits } = view;
  if (traits.shared_device) return Boolean(result?.winner);
  return result?.winner === "opponent" && !hasSolved(view, view.you);
}

/** @param {View} view */
export function isFaceDown(view) {
  return hasLoser(view) && settings().faceDown && !load(KEY).turned && !isContinuationOver();
}

export function turnOver() {
  save(KEY, { turned: true, savedAt: Date.now() });
  update();
}
