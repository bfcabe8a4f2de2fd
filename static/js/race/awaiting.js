// On every page: a racer who has wandered off is still told when a round begins.

import { load, save } from "../storage.js";

const KEY = "race";
const AWAITED_MS = 30 * 60_000;

/** @param {string} code */
export function awaitRace(code) {
  save(KEY, { code, until: Date.now() + AWAITED_MS });
}

/** @param {string} code */
export function forgetRace(code) {
  if (load(KEY).code === code) save(KEY, {});
}

export function watchForRounds() {
  if (document.getElementById("race-clock")) return; // This page follows its race itself.
  const reviewed = document.querySelector("meta[name=race]")?.getAttribute("content");
  const { code, until } = load(KEY);
  const awaited = reviewed || (Date.now() < until && code);
  if (awaited) import("./summons.js").then(({ summon }) => summon(awaited, Boolean(reviewed)));
}
