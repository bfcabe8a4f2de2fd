// The guide of a first game. It is loaded before main.js and so renders first, which lets it hold
// marks back before the board is drawn.

import { byId, fill, make } from "../../dom.js";
import { changeSettings } from "../../settings.js";
import { DOUBLE_TAP_MS, settle } from "../../settle.js";
import { onSavedElsewhere } from "../../storage.js";
import { announce } from "../messages/announcer.js";
import { markTipsSeen } from "../messages/tips.js";
import { syncPad } from "../notes/notes.js";
import { onChange, screen, state, update } from "../state.js";
import { STORAGE_KEY, currentStep, guessedWords, markAnswered, script } from "./progress.js";

/** @import { Step } from "./progress.js" */
/** @typedef {{text: string, tone: "right" | "steer"}} Reply */

const guide = byId("guide");
const words = byId("guide-words");
const buttons = byId("guide-buttons");
const progress = byId("guide-progress", HTMLProgressElement);

/** @type {Step | null} */
let showing = null;
/** What the guide says of the player's last move, above the step's own words. */
let reply = /** @type {Reply | null} */ (null);
let guessesSeen = guessedWords().length;
let nudgesGiven = 0;
let ended = false;

/** @param {string} text Its five-letter words stand out, and are never translated. */
function withWords(text) {
  const parts = text.split(/\b([A-Z]{5})\b/);
  return parts.map((part, n) => (n % 2 ? make("b", { translate: "no" }, part) : part));
}

/** @param {string} text */
function write(text) {
  fill(words, `${reply?.text}${text}`, () => [
    make(
      "p",
      { tabindex: "-1" },
      ...(reply
        ? [make("strong", { "data-tone": reply.tone }, ...withWords(reply.text)), " "]
        : []),
      ...withWords(text),
    ),
  ]);
}

/** @param {string} text It is heard after the clue that led to it, which follows a render. */
function say(text) {
  queueMicrotask(() => announce(text));
}

/** @param {string} text */
function steer(text) {
  reply = { text, tone: "steer" };
  say(text);
}

/**
 * @param {Step} step
 * @param {string} given
 */
function objection(step, given) {
  return (step.wrong[given] ?? step.otherwise).replace("{}", given.toUpperCase());
}

/**
 * @param {Step} step
 * @param {string} given
 */
function answer(step, given) {
  if (given === step.answer) {
    markAnswered(step);
    reply = { text: step.right, tone: "right" };
    // A double tap on a key would type its letter into the next guess.
    settle(byId("dock"), DOUBLE_TAP_MS);
  } else steer(objection(step, given));
  update({ message: "", why: null });
}

/** @param {Step} step */
function nudge({ nudges }) {
  steer(nudges[Math.min(nudgesGiven++, nudges.length - 1)]);
  update();
}

/**
 * @param {string} label
 * @param {() => void} action
 */
function button(label, action) {
  const element = make("button", { class: "button", type: "button" }, label);
  element.addEventListener("click", action);
  return element;
}

/** @param {Step} step */
function begin(step) {
  const needsFocus = !showing || step.choices.length > 0 || guide.contains(document.activeElement);
  // Praise is for the step that has just been answered; anything else was about the old one.
  if (reply?.tone !== "right") reply = null;
  showing = step;
  write(step.text);
  buttons.replaceChildren(
    ...step.choices.map((choice) => button(choice, () => answer(step, choice))),
    ...(step.nudges.length ? [button("Give me a hint", () => nudge(step))] : []),
  );
  // The buttons come and go where a guess was a moment ago.
  settle(byId("stage"), DOUBLE_TAP_MS);
  progress.value = script.steps.indexOf(step);
  state.lit = step.about.map((word) => guessedWords().indexOf(word) + 1);
  state.withheld = step.withheld;
  state.answer = step.kind === "letter" ? (letter) => answer(step, letter) : null;
  syncPad();

  // Focus reads the words out, so they are not announced as well.
  const paragraph = /** @type {HTMLElement} */ (words.firstElementChild);
  if (needsFocus) queueMicrotask(() => paragraph.focus({ preventScroll: true }));
  else say(paragraph.textContent ?? "");
}

function renderStep() {
  const guessed = guessedWords();
  const newGuess = guessed.slice(guessesSeen).at(-1);
  guessesSeen = guessed.length;
  if (newGuess) reply = null;
  if (showing?.kind === "why" && state.why) {
    markAnswered(showing);
    reply = null;
  }
  const step = currentStep();
  if (step !== showing) return begin(step);
  if (newGuess && (step.kind === "guess" || step.kind === "win")) steer(objection(step, newGuess));
  write(step.text);
}

function renderEnding() {
  if (ended) return;
  ended = true;
  reply = null;
  Object.assign(state, { lit: [], withheld: "", answer: null });
  buttons.replaceChildren();
  progress.value = progress.max;
  guide.hidden = state.view?.result?.reason !== "solved";
  if (guide.hidden) return;
  changeSettings({ lessonSeen: true });
  const step = currentStep();
  if (step.kind === "win") markTipsSeen("guess", "proof", "why");
  const text = step.kind === "win" ? step.right : script.found_early;
  write(text);
  if (showing) say(text);
}

byId("skip").addEventListener("click", () => changeSettings({ lessonSeen: true }));
onSavedElsewhere((key) => key === STORAGE_KEY && update());
onChange(() => (screen() === "result" ? renderEnding() : renderStep()));
