// After a lost duel, a setting keeps the word that was not found face down until it is turned over.

import { settings } from "../../settings.js";
import { noteShown, wasShown } from "../../shown.js";
import { hasSolved, state, update } from "../state.js";
import { isContinuationOver } from "./continuation.js";

/** @import { View } from "../types" */

/**
 * Whether someone here has lost without finding the word.
 * @param {View} view A shared device shows the winner's side, with the loser looking on.
 */
export function hasLoser(view) {
  const { result, traits } = view;
  if (traits.shared_device) return Boolean(result?.winner);
  return result?.winner === "opponent" && !hasSolved(view, view.you);
}

/** @param {View} view Someone who is solving on, perhaps on another device, has not asked to see it. */
export function isFaceDown(view) {
  const isWanted = settings().faceDown || view.continuation !== null;
  return hasLoser(view) && isWanted && !wasShown(view.code) && !isContinuationOver();
}

/** @param {View} view A word that has been seen cannot be hidden again by changing the setting. */
export function noteIfShown(view) {
  if (hasLoser(view) && !isFaceDown(view)) noteShown(view.code);
}

export function turnOver() {
  noteShown(state.code);
  update();
}
