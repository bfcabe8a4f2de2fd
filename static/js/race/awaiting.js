// On every page: a racer who has wandered off is still told when a round begins.

import { load, save } from "../storage.js";

const KEY = "race";
const AWAITED_MS = 30 * 60_000;

/** @returns {string | undefined} */
function awaited() {
  const { code, until } = load(KEY);
  return Date.now() < until ? code : undefined;
}

/**
 * @param {string} code
 * @param {boolean} isLookingBack An old board does not take the place of another race.
 */
export function awaitRace(code, isLookingBack) {
  if (isLookingBack && (awaited() ?? code) !== code) return;
  save(KEY, { code, until: Date.now() + AWAITED_MS });
}

/** @param {string} code */
export function forgetRace(code) {
  if (load(KEY).code === code) save(KEY, {});
}

export function watchForRounds() {
  if (document.getElementById("race-clock")) return; // This page follows its race itself.
  const reviewed = document.querySelector("meta[name=race]")?.getAttribute("content");
  const code = awaited() ?? reviewed;
  if (code) import("./summons.js").then(({ summon }) => summon(code, code === reviewed));
}
