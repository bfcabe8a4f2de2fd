// One tap to say that a refused guess is a real word, or that a dealt word should not be.

import { byId, make } from "../lib/dom.js";
import { Refusal, request } from "../lib/http.js";
import { gettext } from "../lib/translation.js";
import { announce } from "./announcer.js";
import { state, update } from "./state.js";

const THANKS = gettext("Thanks! We’ll take a look.");

/** The guess that was refused last, and the message that its button stands beside. */
let refused = { word: "", message: "" };

/**
 * @param {"refused" | "dealt"} kind
 * @param {string} word
 * @param {string} label
 * @param {(button: HTMLElement, refusal?: Refusal) => void} answered
 */
function voteButton(kind, word, label, answered) {
  const button = make("button", { class: "vote", type: "button" }, label);
  button.addEventListener("click", async () => {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    try {
      await request(`/api/games/${state.code}/feedback`, { kind, word });
      answered(button);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      button.ariaDisabled = null;
      answered(button, error);
    }
  });
  return button;
}

/**
 * @param {string} word Empty if this refusal is not one to dispute.
 * @param {string} message
 */
export function noteRefusal(word, message) {
  refused = { word, message };
}

/** @param {string} message The button that goes with it, if any. */
export function realWordButton(message) {
  const { word } = refused;
  if (!word || message !== refused.message) return null;
  return voteButton("refused", word, gettext("It’s a real word"), (button, refusal) => {
    if (button.matches(":focus")) byId("word").focus({ preventScroll: true });
    if (refusal?.isWorthRetrying) noteRefusal(word, refusal.message);
    update({ message: refusal?.message ?? THANKS });
  });
}

/** @param {string} word The button becomes its own thanks, so nothing moves or loses the focus. */
export function unfitWordButton(word) {
  // Translators: a button that asks the game not to choose this word as a secret again.
  return voteButton("dealt", word, gettext("Don’t deal this word"), (button, refusal) => {
    if (refusal) return update({ message: refusal.message });
    button.textContent = THANKS;
    announce(THANKS);
  });
}
