// Sending the draft. A word that could not be sent is tried until it is answered or changed, and
// the player is told what the outage means for it and for time that is running.

import { Refusal } from "../lib/http.js";
import { onOutageChange, outage } from "../lib/outage.js";
import { gettext } from "../lib/translation.js";
import { sendOnce } from "./connection.js";
import { GAP, draftPlaces, draftText } from "./pad.js";
import { can, isTimeRunning, onChange, state, update } from "./state.js";
import { addUrgentVariant } from "./variants.js";

/** @import { Command, View } from "./types" */

const FOR_TIME = {
  "": "",
  offline: gettext("You are offline, and the time is still running."),
  down: gettext("The game is down. You will get this time back."),
  silent: gettext("The game is not answering. If it is down, you will get this time back."),
};
const FOR_THEIR_TURN = {
  "": "",
  offline: gettext("You are offline. Your clock will start when they guess."),
  down: gettext("The game is down, so the clocks have stopped."),
  silent: gettext("The game is not answering. If it is down, the clocks have stopped."),
};
// Each wait is up to twice this, so that a restarted server does not meet every page at once.
const LEAST_WAIT_MS = 750;
// With no time running, the wait doubles up to this.
const LONGEST_WAIT_MS = 6000;

let tries = 0;
let timer = 0;
let isResending = false;
/** @type {(refusal: Refusal) => void} */
let onRefused = () => {};

function outageNotice() {
  const { unsent, connection, view } = state;
  const stillTrying =
    unsent?.type === "guess"
      ? gettext("Your guess is not sent yet. Still trying, unless you change it.")
      : gettext("Your word is not sent yet. Still trying, unless you change it.");
  const isTheirs = view?.clock?.running === "opponent";
  const text = [
    unsent && stillTrying,
    connection === "offline" && isTimeRunning() && (isTheirs ? FOR_THEIR_TURN : FOR_TIME)[outage()],
  ]
    .filter(Boolean)
    .join(" ");
  return text ? { text, buttons: [] } : null;
}

/** On a wide screen the notice is far from the draft. A lock keeps its countdown here. */
function outageStatus() {
  return state.unsent?.type === "guess" ? { detail: gettext("Not sent yet. Trying again…") } : null;
}

/** @param {Command} command Whether it is still the whole draft, and still its turn. */
function isWanted({ type, word, number, seat }) {
  const { view, pad } = state;
  if (draftText(pad) !== word || draftPlaces(pad).includes(GAP)) return false;
  if (!view) return true;
  const isInStep = type === "lock" || number === view.you.guesses.length + 1;
  return can(type) && isInStep && (seat ?? view.you.seat) === view.you.seat;
}

/** @param {Command | null} command */
function keep(command) {
  state.unsent = command;
  clearTimeout(timer);
  tries = command ? tries + 1 : 0;
  if (!command) return;
  const wait = isTimeRunning() ? LEAST_WAIT_MS : LEAST_WAIT_MS * 2 ** (tries - 1);
  timer = setTimeout(resend, Math.min(wait, LONGEST_WAIT_MS) * (1 + Math.random()));
}

/**
 * @param {Command} command
 * @returns {Promise<View | null>} Null if it has had no answer yet.
 */
export async function sendDraft(command) {
  keep(null);
  // Half a word, or a guess typed ahead of its turn, must never go by itself.
  if (!isWanted(command)) return sendOnce(command);
  try {
    return await sendOnce(command);
  } catch (error) {
    if (!(error instanceof Refusal && error.isWorthRetrying)) throw error;
    keep(command);
    return null;
  }
}

async function resend() {
  const command = state.unsent;
  if (!command || isResending) return;
  isResending = true;
  let refusal = null;
  try {
    await sendOnce(command);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refusal = error;
  } finally {
    isResending = false;
  }
  // Another word may have been kept meanwhile, and found the way taken.
  if (command !== state.unsent) return keep(state.unsent);
  keep(refusal?.isWorthRetrying ? command : null);
  update();
  if (refusal && !state.unsent) onRefused(refusal);
}

/** @param {typeof onRefused} listener Told of a word that was refused when at last it arrived. */
export function mountSender(listener) {
  onRefused = listener;
  addUrgentVariant({ notice: outageNotice, status: outageStatus });
  onChange(() => state.unsent && !isWanted(state.unsent) && keep(null));
  // Once the news that ended the outage has been taken in.
  onOutageChange(() => outage() || setTimeout(resend));
}
