// The guide of a first game. It is loaded before main.js and so renders first, which lets it hold
// marks back before the board is drawn.

import { byId, make } from "../../dom.js";
import { changeSettings } from "../../settings.js";
import { DOUBLE_TAP_MS, settle } from "../../settle.js";
import { onSavedElsewhere } from "../../storage.js";
import { markTipsSeen } from "../messages/tips.js";
import { syncPad } from "../notes/notes.js";
import { onChange, screen, state, update } from "../state.js";
import { STORAGE_KEY, currentStep, guessedWords, markAnswered, script } from "./progress.js";
import { focusWords, say, write } from "./voice.js";

/** @import { Step } from "./progress.js" */
/** @import { Reply } from "./voice.js" */

const guide = byId("guide");
const buttons = byId("guide-buttons");
const progress = byId("guide-progress", HTMLProgressElement);

/** @type {Step | null} */
let showing = null;
/** What the guide says of the player's last move, above the step's own words. */
let reply = /** @type {Reply | null} */ (null);
let guessesSeen = guessedWords().length;
let nudgesGiven = 0;
let ended = false;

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
  const score = state.view?.you.guesses.find(({ word }) => word === given)?.clue ?? "";
  const text = step.wrong[given] ?? step.by_score[score] ?? step.otherwise;
  return text.replace("{}", given.toUpperCase());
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
  write(step.text, reply);
  buttons.replaceChildren(
    ...step.choices.map((choice) => button(choice, () => answer(step, choice))),
    ...(step.nudges.length ? [button("Give me a hint", () => nudge(step))] : []),
  );
  // The buttons come and go where a guess was a moment ago.
  settle(byId("stage"), DOUBLE_TAP_MS);
  guide.dataset.kind = step.kind;
  progress.value = script.steps.indexOf(step);
  state.lit = step.about.map((word) => guessedWords().indexOf(word) + 1);
  state.withheld = step.withheld;
  state.answer = step.kind === "letter" ? (letter) => answer(step, letter) : null;
  syncPad();

  // Focus reads the words out, so they are not announced as well.
  if (needsFocus) focusWords();
  else say(reply ? `${reply.text} ${step.text}` : step.text);
}

/**
 * @param {Step} step
 * @param {string} word A guess that did not end the step. It stands, with its real clue.
 */
function answerStray(step, word) {
  if (step.kind === "guess" || step.kind === "win") steer(objection(step, word));
  say(step.text);
  // The board would keep lit rows in sight, rather than the new one.
  state.lit = [];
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
  if (newGuess) answerStray(step, newGuess);
  write(step.text, reply);
}

function renderEnding() {
  if (ended) return;
  ended = true;
  Object.assign(state, { lit: [], withheld: "", answer: null });
  buttons.replaceChildren();
  progress.value = progress.max;
  guide.hidden = state.view?.result?.reason !== "solved";
  if (guide.hidden) return;
  changeSettings({ lessonSeen: true });
  const step = currentStep();
  if (step.kind === "win") markTipsSeen("guess", "proof", "why");
  const text = step.kind === "win" ? step.right : script.found_early;
  write(text, null);
  if (showing) say(text);
}

byId("skip").addEventListener("click", () => changeSettings({ lessonSeen: true }));
onSavedElsewhere((key) => key === STORAGE_KEY && update());
onChange(() => (screen() === "result" ? renderEnding() : renderStep()));
