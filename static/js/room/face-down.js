// After a lost duel, a setting keeps the word that was not found face down until it is turned over.

import { request } from "../lib/http.js";
import { onReturn } from "../lib/navigation.js";
import { noteShown, wasShown } from "../lib/revealed-words.js";
import { settings } from "../lib/settings.js";
import { hasSolved, onChange, state, update } from "./state.js";

/** @import { View } from "./types" */

/** Whether the game in which the loser kept solving is finished, here or on any other device. */
let isOver = false;
let wasAsked = false;

export function isContinuationOver() {
  return isOver;
}

async function askAboutContinuation() {
  const code = state.view?.continuation?.code;
  if (!code || isOver || document.hidden) return;
  wasAsked = true;
  // With no answer it is taken to be open, which spoils nothing. One that expired can begin again.
  const view = await request(`/api/games/${code}`).catch(() => null);
  isOver ||= view?.status === "finished";
  update();
}

export function watchContinuation() {
  onChange(() => wasAsked || askAboutContinuation());
  onReturn(askAboutContinuation);
}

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
