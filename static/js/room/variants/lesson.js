// The guide of a first game. It steers the board through `withheld`, `lit` and `answer` in the
// state. It runs before main.js and so renders first, which lets it hold marks back before they are
// drawn.

import { byId, fill, make } from "../../lib/dom.js";
import { load, onSavedElsewhere, save } from "../../lib/storage.js";
import { DOUBLE_TAP_MS, guardTaps } from "../../lib/tap-guard.js";
import { gettext, placed } from "../../lib/translation.js";
import { announce } from "../announcer.js";
import { syncPad } from "../notes.js";
import { markTipsSeen } from "../notices.js";
import { onChange, screen, state, update } from "../state.js";

/**
 * games/web/lesson.py says what each field means.
 * @typedef {object} Step
 * @property {"guess" | "choice" | "letter" | "why" | "win"} kind
 * @property {string} text
 * @property {Record<string, string>} values
 * @property {string} answer
 * @property {Record<string, string>} choices
 * @property {string[]} about
 * @property {string} withheld
 * @property {string} right
 * @property {Record<string, string>} wrong
 * @property {string} otherwise
 * @property {Record<string, string>} by_score
 * @property {string[]} nudges
 */

/** @typedef {{text: string, values?: Record<string, string>}} Line */
/** @typedef {Line & {tone: "right" | "steer"}} Reply */

const STORAGE_KEY = "lesson";

/** @type {{steps: Step[], found_early: string}} */
const script = JSON.parse(byId("lesson").textContent ?? "");

const words = byId("guide-words");
const guide = byId("guide");
const buttons = byId("guide-buttons");
const progress = byId("guide-progress", HTMLProgressElement);

/** The place of the last question that was answered, here or in another tab. */
let answered = -1;
/** @type {Step | null} */
let showing = null;
/** What the guide says of the player's last move, above the step's own words. */
let reply = /** @type {Reply | null} */ (null);
let guessesSeen = guessedWords().length;
let nudgesGiven = 0;
let ended = false;

function guessedWords() {
  return state.view?.you.guesses.map(({ word }) => word) ?? [];
}

/** @param {Step} step */
function markAnswered(step) {
  answered = script.steps.indexOf(step);
  save(STORAGE_KEY, { code: state.code, answered });
}

/**
 * The first step that is not done. The guesses say most of it, and the browser keeps the answers.
 * A guess off the script changes nothing.
 */
function currentStep() {
  const stored = load(STORAGE_KEY);
  if (stored.code === state.code && stored.answered > answered) answered = stored.answered;
  const guessed = guessedWords();
  /** @type {(step: Step | undefined) => number} */
  const turnOf = (step) => (step ? guessed.indexOf(step.answer) : -1);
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

/** @param {Line} line The words and letters that it names stand out, in their own language. */
function marked({ text, values = {} }) {
  const attributes = { lang: state.view?.language ?? "", translate: "no" };
  const named = Object.entries(values).map(([name, value]) => [
    name,
    make("b", attributes, value.toUpperCase()),
  ]);
  // A value may be named twice, and an element has only one place.
  return placed(text, Object.fromEntries(named)).map((part) =>
    part instanceof Node ? part.cloneNode(true) : part,
  );
}

/**
 * @param {Line} line
 * @param {Reply | null} reply
 */
function paragraph(line, reply) {
  const first = reply ? [make("strong", { "data-tone": reply.tone }, ...marked(reply)), " "] : [];
  return make("p", { tabindex: "-1" }, ...first, ...marked(line));
}

/**
 * @param {Line} line
 * @param {Reply | null} reply
 */
function write(line, reply) {
  fill(words, JSON.stringify([reply, line.text]), () => [paragraph(line, reply)]);
}

/**
 * It waits for the clue that led to it, which is announced after a render.
 * @param {Line} line
 * @param {Reply | null} reply
 */
function say(line, reply = null) {
  queueMicrotask(() => announce(paragraph(line, reply).textContent ?? ""));
}

/** It waits for the rest of the render, before which the room may be hidden. */
function focusWords() {
  queueMicrotask(() => words.querySelector("p")?.focus({ preventScroll: true }));
}

/** @param {Line} line */
function steer(line) {
  reply = { ...line, tone: "steer" };
  say(line);
}

/**
 * @param {Step} step
 * @param {string} given
 */
function objection(step, given) {
  const score = state.view?.you.guesses.find(({ word }) => word === given)?.clue ?? "";
  const text = step.wrong[given] ?? step.by_score[score] ?? step.otherwise;
  return { text, values: { ...step.values, given } };
}

/**
 * @param {Step} step
 * @param {string} given
 */
function answer(step, given) {
  if (given === step.answer) {
    markAnswered(step);
    reply = { text: step.right, values: step.values, tone: "right" };
    // A double tap on a key would type its letter into the next guess.
    guardTaps(byId("dock"), DOUBLE_TAP_MS);
  } else steer(objection(step, given));
  update({ message: "", why: null });
}

/** @param {Step} step */
function nudge({ nudges, values }) {
  steer({ text: nudges[Math.min(nudgesGiven++, nudges.length - 1)], values });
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
  const choices = Object.entries(step.choices);
  const needsFocus = !showing || choices.length > 0 || guide.contains(document.activeElement);
  // Praise is for the step that has just been answered; anything else was about the old one.
  if (reply?.tone !== "right") reply = null;
  showing = step;
  write(step, reply);
  buttons.replaceChildren(
    ...choices.map(([choice, label]) => button(label, () => answer(step, choice))),
    ...(step.nudges.length ? [button(gettext("Give me a hint"), () => nudge(step))] : []),
  );
  // The buttons come and go where a guess was a moment ago.
  guardTaps(byId("stage"), DOUBLE_TAP_MS);
  guide.dataset.kind = step.kind;
  progress.value = script.steps.indexOf(step);
  state.lit = step.about.map((word) => guessedWords().indexOf(word) + 1);
  state.withheld = step.withheld;
  state.answer = step.kind === "letter" ? (letter) => answer(step, letter) : null;
  syncPad();

  // Focus reads the words out, so they are not announced as well.
  if (needsFocus) focusWords();
  else say(step, reply);
}

/**
 * @param {Step} step
 * @param {string} word A guess that did not end the step. It stands, with its real clue.
 */
function answerStray(step, word) {
  if (step.kind === "guess" || step.kind === "win") steer(objection(step, word));
  say(step);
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
  write(step, reply);
}

function renderEnding() {
  if (ended) return;
  ended = true;
  Object.assign(state, { lit: [], withheld: "", answer: null });
  buttons.replaceChildren();
  progress.value = progress.max;
  guide.hidden = state.view?.result?.reason !== "solved";
  if (guide.hidden) return;
  const step = currentStep();
  if (step.kind === "win") markTipsSeen("guess", "proof", "why");
  const text = step.kind === "win" ? step.right : script.found_early;
  write({ text }, null);
  if (showing) say({ text });
}

onSavedElsewhere((key) => key === STORAGE_KEY && update());
onChange(() => (screen() === "result" ? renderEnding() : renderStep()));
