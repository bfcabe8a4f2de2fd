// Whether this browser has shown the word that a game's loser did not find.

import { load, save } from "./storage.js";

/** @param {string} code Among the game's notes, so that it is cleared away with them. */
function keyOf(code) {
  return `notes:${code}:turned`;
}

/** @param {string} code */
export function wasShown(code) {
  return Boolean(load(keyOf(code)).turned);
}

/** @param {string} code */
export function noteShown(code) {
  if (!wasShown(code)) save(keyOf(code), { turned: true, savedAt: Date.now() });
}
