// Sending the draft. A word that could not be sent is tried until it is answered, or changed.

import { Refusal } from "../../http.js";
import { onOutageChange, outage } from "../../reach.js";
import { isTimeRunning } from "../messages/outage.js";
import { sendOnce } from "../server/link.js";
import { can, onChange, state, update } from "../state.js";
import { GAP, draftPlaces, draftText } from "./draft.js";

/** @import { Command, View } from "../types" */

// Each wait is up to twice this, so that a restarted server does not meet every page at once.
const LEAST_WAIT_MS = 750;
// With no time running, the wait doubles up to this.
const LONGEST_WAIT_MS = 6000;

let tries = 0;
let timer = 0;
let isResending = false;
/** @type {(refusal: Refusal) => void} */
let onRefused = () => {};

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
export function mountSending(listener) {
  onRefused = listener;
  onChange(() => state.unsent && !isWanted(state.unsent) && keep(null));
  // Once the news that ended the outage has been taken in.
  onOutageChange(() => outage() || setTimeout(resend));
}
