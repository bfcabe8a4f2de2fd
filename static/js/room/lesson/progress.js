// How far the guided game has got. The guesses say most of it, and the browser keeps the answers.

import { byId } from "../../dom.js";
import { load, save } from "../../storage.js";
import { state } from "../state.js";

/**
 * games/web/lesson_steps.py says what each field means.
 * @typedef {object} Step
 * @property {"guess" | "choice" | "letter" | "why" | "win"} kind
 * @property {string} text
 * @property {string} answer
 * @property {string[]} choices
 * @property {string[]} about
 * @property {string} withheld
 * @property {string} right
 * @property {Record<string, string>} wrong
 * @property {string} otherwise
 * @property {Record<string, string>} by_score
 * @property {string[]} nudges
 */

/** @type {{steps: Step[], found_early: string}} */
export const script = JSON.parse(byId("lesson").textContent ?? "");

export const STORAGE_KEY = "lesson";

/** The place of the last question that was answered, here or in another tab. */
let answered = -1;

export function guessedWords() {
  return state.view?.you.guesses.map(({ word }) => word) ?? [];
}

/** @param {Step} step */
export function markAnswered(step) {
  answered = script.steps.indexOf(step);
  save(STORAGE_KEY, { code: state.code, answered });
}

/** The first step that is not done. A guess off the script changes nothing. */
export function currentStep() {
  const stored = load(STORAGE_KEY);
  if (stored.code === state.code && stored.answered > answered) answered = stored.answered;
  const words = guessedWords();
  /** @type {(step: Step | undefined) => number} */
  const turnOf = (step) => (step ? words.indexOf(step.answer) : -1);
  /** @type {(step: Step) => boolean} */
  const isGuess = ({ kind }) => kind === "guess";

  const { steps } = script;
  const open = steps.slice(0, -1).find((step, place) => {
    if (isGuess(step)) return turnOf(step) < 0;
    // Whoever has gone on to the next guess is past the question, even if no answer was kept.
    const last = steps.slice(0, place).findLast(isGuess);
    const next = steps.slice(place).find(isGuess);
    return place > answered && turnOf(next) < turnOf(last);
  });
  return open ?? steps[steps.length - 1];
}
