// The record against the computer. It is kept by game, so that a result is never counted twice.

import { load, save } from "./storage.js";

/** @typedef {{level: number, rules: string, won: boolean, score: number | null}} Outcome */

/**
 * @param {string} code
 * @param {Outcome} outcome
 */
export function recordPractice(code, outcome) {
  save("practice", { ...load("practice"), [code]: outcome });
}

/**
 * @param {number} level
 * @param {string} [rules]
 * @returns {string} Empty before the first result.
 */
export function practiceSummary(level, rules = "counts") {
  const games = Object.values(load("practice")).filter(
    (game) => game?.level === level && game.rules === rules,
  );
  if (!games.length) return "";
  const wins = games.filter((game) => game.won === true).length;
  const scores = games.map((game) => game.score).filter(Number.isInteger);
  const best = scores.length ? ` · best ${Math.min(...scores)}` : "";
  return `Won ${wins} · lost ${games.length - wins}${best}`;
}
