// A quick match before it begins: the time to lock a word and appear, and being called off.

import { TICK_MS, clockFace, serverNow } from "../../lib/clock.js";
import { MINUTE, leftInWords, plural } from "../../lib/format.js";
import { announce } from "../announcer.js";
import { askIfOverdue } from "../connection.js";
import { minutesUntil, state, update } from "../state.js";
import { addVariant } from "../variants.js";
import { LENGTH_IN_WORDS } from "../word-set.js";

/** @import { Side, Variant, View } from "../types" */

const WARNING_MS = 15_000;
const WALKING_OUT = state.view?.strangers_off
  ? ""
  : "If you miss or leave a quick match more than once in a day, you will have to wait before the next.";

let shown = "";
let hasWarned = false;

function timeToBegin() {
  const deadline = state.view?.begin_by;
  return deadline ? Date.parse(deadline) - serverNow() : Infinity;
}

/** @param {View} view */
function isLate({ you }) {
  return !you.locked && timeToBegin() <= WARNING_MS;
}

/** @param {Side} side */
function lapse({ called_off, locked }) {
  if (called_off === "left") return "called it off";
  return locked ? "did not appear in time" : "did not lock a word in time";
}

/** @param {View} view */
function whyCalledOff({ you, opponent }) {
  if (you.called_off && opponent?.called_off) return "Neither of you was ready in time.";
  if (you.called_off) return `You ${lapse(you)}.`;
  return opponent?.called_off ? `${opponent.name} ${lapse(opponent)}.` : "It did not go ahead.";
}

/** @param {View} view */
function status(view) {
  if (view.status === "cancelled")
    return { headline: "Game called off", detail: whyCalledOff(view) };
  if (!view.begin_by) return null;
  const left = timeToBegin();
  if (left <= 0) return { detail: "The time to begin is up. Checking…" };
  if (view.status === "playing") {
    return view.opponent?.arrived ? null : { detail: `They have ${clockFace(left)} to appear.` };
  }
  if (view.you.locked) return { detail: `They have ${clockFace(left)} to lock a word.` };
  return {
    detail: `You have ${clockFace(left)} to lock a word.`,
    tone: isLate(view) ? "low" : "you",
  };
}

/** @param {View} view */
function notice({ status, begin_by, opponent }) {
  // One who is connected is most likely seeing it now.
  if (status !== "playing" || !begin_by || opponent?.arrived || opponent?.present) return null;
  const text = `${opponent?.name} has not seen the game begin. If they stay away, it is called off at no cost to you.`;
  return { text, buttons: [] };
}

/** @param {View} view */
function costOfLeaving({ begin_by, opponent }) {
  if (!begin_by || opponent?.arrived) return null;
  return `It counts as your loss. If you wait and ${opponent?.name} stays away, it is called off at no cost to you.`;
}

/** @param {View} view */
function reasonToReturn(view) {
  if (view.status !== "choosing" || view.you.locked) return null;
  return isLate(view) ? "Time is running out" : "Choose your word";
}

/** @param {View} view */
function outcome({ status, you }) {
  if (status !== "cancelled") return null;
  return you.called_off ? `It is not a loss. ${WALKING_OUT}` : "Nobody loses.";
}

/** @type {Variant} */
const LIVE = {
  status,
  notice,
  reasonToReturn,
  costOfLeaving,
  costOfCancelling: () => `It hasn’t started, so nobody loses. ${WALKING_OUT}`,
  furtherCost: () => WALKING_OUT,
  choosing: ({ opponent }) =>
    `You are playing ${opponent?.name}, who will try to guess it. Type ${LENGTH_IN_WORDS} letters, then press Enter.`,
  waiting: ({ you }) =>
    `Your word is ${you.secret?.toUpperCase()}. The game starts when they lock theirs. If they do not, it is called off at no cost to you.`,
  outcome,
};

/** @type {Variant} Nobody has to appear, and there are no walk-outs. */
const SLOW = {
  status: (view) => (view.status === "cancelled" ? status(view) : null),
  choosing({ opponent, expires_at }) {
    const left = leftInWords(minutesUntil(expires_at) * MINUTE);
    return `You are playing ${opponent?.name}, who will try to guess it. You have ${left} to choose.`;
  },
};

addVariant(state.view?.days ? SLOW : LIVE);

setInterval(() => {
  const { view } = state;
  if (!view?.begin_by) return;
  const left = timeToBegin();
  askIfOverdue(left);
  if (isLate(view) && !hasWarned && left > 0) {
    hasWarned = true;
    announce(`${plural(Math.ceil(left / 1000), "second")} left to lock a word.`);
  }
  if (clockFace(left) === shown) return;
  shown = clockFace(left);
  update();
}, TICK_MS);
