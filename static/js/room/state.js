// The room's one state object. Everything on the page is rendered from it.

import { serverNow, setServerTime } from "../lib/clock.js";
import { byId } from "../lib/dom.js";
import { settings } from "../lib/settings.js";
import { emptyPad } from "./pad.js";

/** @import { Screen, Side, State, View } from "./types" */

const start = JSON.parse(byId("start").textContent ?? "");
setServerTime(start.now);
const mustSignIn = document.getElementById("sign-in") !== null;

/** @type {State} */
export const state = {
  code: start.code,
  link: start.link,
  rules: start.rules,
  host: start.host,
  terms: start.terms,
  origin: start.origin,
  view: start.view,
  chat: null,
  connection: "connecting",
  pad: emptyPad(),
  help: settings().help,
  tool: null,
  why: null,
  hintsOpen: false,
  lit: [],
  withheld: "",
  answer: null,
  selectedSlot: null,
  sending: false,
  unsent: null,
  message: "",
  question: "",
  inviting: false,
  covered: false,
  reading: false,
  peeking: false,
};

/** @type {(() => void)[]} */
const renderers = [];

/** @param {() => void} render */
export function onChange(render) {
  renderers.push(render);
}

/** @param {Partial<State>} [change] */
export function update(change) {
  Object.assign(state, change);
  for (const render of renderers) render();
}

export function isSharedDevice() {
  return state.view?.traits.shared_device ?? false;
}

/** A visitor with no view yet has been invited from another device. */
export function isRemote() {
  return state.view?.traits.remote ?? true;
}

/** Whether there is a clock, a minute to begin or a race's deadline. A slow game's can wait. */
export function isTimeRunning() {
  const { view } = state;
  return Boolean(view?.clock?.running || view?.begin_by || (view?.deadline_at && !view.days));
}

/** @param {View} view */
export function isOpen({ status }) {
  return status === "choosing" || status === "playing";
}

/** @returns {Screen} */
export function screen() {
  const { view } = state;
  if (!view) return mustSignIn ? "sign-in" : "choose";
  if (!isOpen(view)) return "result";
  if (state.covered) return "cover";
  if (view.status === "playing") return "play";
  return view.you.locked || (state.inviting && !view.opponent) ? "wait" : "choose";
}

/**
 * Whose board is showing. On a shared device the view has already turned to the next player while
 * the last one reads their clue.
 * @returns {{mine: Side | null, theirs: Side | null}}
 */
export function sides() {
  const you = state.view?.you ?? null;
  const opponent = state.view?.opponent ?? null;
  return state.reading ? { mine: opponent, theirs: you } : { mine: you, theirs: opponent };
}

/**
 * Whether a side's latest guess was the word. With equal turns that need not end the game, or win it.
 * @param {View} view
 * @param {Side} side
 */
export function hasSolved({ you, result, last_guess }, { seat, guesses }) {
  const isYou = seat === you.seat;
  if (!result) return last_guess === (isYou ? "opponent" : "you");
  return guesses.at(-1)?.word === (isYou ? result.opponent_secret : you.secret);
}

/** @param {string} command */
export function can(command) {
  return state.view?.can.includes(command) ?? false;
}

/**
 * By the server's clock. Negative once the moment has passed, and infinite when there is none.
 * @param {string | null | undefined} moment
 */
export function minutesUntil(moment) {
  return moment ? (Date.parse(moment) - serverNow()) / 60_000 : Infinity;
}
