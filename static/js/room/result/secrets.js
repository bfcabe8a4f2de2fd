// Both secret words, with their meanings.

import { byId, fill, make } from "../../dom.js";
import { announce } from "../messages/announcer.js";
import { writeLine } from "../screens/lines.js";
import { hasSolved, isSharedDevice, state } from "../state.js";
import { isFaceDown, noteIfShown, turnOver } from "./face-down.js";

/** @import { View } from "../types" */

/** @param {string} word */
function meaningOf(word) {
  const meaning = state.view?.definitions[word];
  return meaning ? `${meaning} · ${state.view?.definition_sources[word]}` : "";
}

/**
 * @param {string} word
 * @param {boolean} found
 */
function faces(word, found) {
  const tile = { class: "tile", "data-mark": found ? "proven" : "", "aria-hidden": "true" };
  return [
    ...[...word].map((letter) => make("span", tile, letter)),
    make("span", { class: "visually-hidden" }, word),
  ];
}

function backs() {
  return [
    ...Array.from({ length: 5 }, () => make("span", { class: "tile back", "aria-hidden": "true" })),
    make("span", { class: "visually-hidden" }, "Face down"),
  ];
}

/** @param {string} word */
function turnButton(word) {
  const button = make("button", { class: "button quiet", type: "button" }, "Turn it over");
  button.addEventListener("click", () => {
    turnOver();
    announce(`The word was ${word.toUpperCase()}.`);
  });
  return button;
}

/**
 * @param {string} id
 * @param {string} label
 * @param {string} word Empty where there is none.
 * @param {{found?: boolean, faceDown: boolean}} look
 */
function showSecret(id, label, word, { found = false, faceDown }) {
  const [row, meaning] = [byId(id), byId(`${id}-meaning`)];
  /** @type {HTMLElement} */ (row.parentElement).hidden = !word;
  writeLine(byId(`${id}-label`), label);
  if (!faceDown && meaning.contains(document.activeElement)) byId("headline").focus();
  const key = `${word} ${faceDown}`;
  fill(row, key, () => (faceDown ? backs() : faces(word, found)));
  fill(meaning, key, () => [faceDown ? turnButton(word) : meaningOf(word)]);
}

/** @param {View} view */
export function renderSecrets(view) {
  const { result, you, opponent } = view;
  const [faceDown, won] = [isFaceDown(view), result?.winner === "you"];
  const theirs = opponent ? `${opponent.name}’s word` : "The word";
  showSecret("their-secret", theirs, result?.opponent_secret ?? "", {
    found: hasSolved(view, you),
    faceDown: faceDown && !won,
  });
  const mine = isSharedDevice() ? `${you.name}’s word` : "Your word";
  showSecret("my-secret", mine, you.secret ?? "", { faceDown: faceDown && won });
  byId("secrets").hidden = !result?.opponent_secret;
  noteIfShown(view);
}

export function mountSecrets() {
  // The view that the page came with has been read, and may name a word that is face down.
  byId("start").remove();
}
