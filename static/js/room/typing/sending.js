// While time runs against the player, a word that could not be sent is tried until it is answered.

import { Refusal } from "../../http.js";
import { sendOnce } from "../server/link.js";
import { onChange, state } from "../state.js";
import { draftText } from "../typing/draft.js";
import { refuse } from "../typing/entry.js";
import { addVariant } from "./variants.js";

/** @import { Command, View } from "../types" */

// Each wait is up to twice this, so that a restarted server does not meet every page at once.
const LEAST_WAIT_MS = 750;

/** @type {Command | null} */
let unsent = null;
let timer = 0;
let lastConnection = state.connection;

/**
 * @param {View} view
 * @returns {"guess" | "lock" | null} What the player has to do in time.
 */
function moveDue({ status, your_turn, begin_by, you }) {
  if (status === "playing") return your_turn ? "guess" : null;
  return begin_by && !you.locked ? "lock" : null;
}

/** @param {Command} command Whether it is still the draft, and still its turn. */
function isWanted({ type, word, number }) {
  const { view, pad } = state;
  if (!view || moveDue(view) !== type || draftText(pad) !== word) return false;
  return type === "lock" || number === view.you.guesses.length + 1;
}

/** @param {Command | null} command */
function keep(command) {
  unsent = command;
  clearTimeout(timer);
  if (command) timer = setTimeout(resend, LEAST_WAIT_MS * (1 + Math.random()));
}

/** @param {Command} command */
async function sendOrKeep(command) {
  keep(null);
  try {
    return await sendOnce(command);
  } catch (error) {
    if (!(error instanceof Refusal && error.isWorthRetrying)) throw error;
    keep(command);
    return null;
  }
}

/** The draft stays open meanwhile, and changing it ends the tries. */
async function resend() {
  const command = unsent;
  if (!command) return;
  try {
    await sendOnce(command);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (command !== unsent) return;
    keep(error.isWorthRetrying ? command : null);
    if (!unsent) refuse(error);
  }
}

function follow() {
  if (unsent && !isWanted(unsent)) keep(null);
  const { connection } = state;
  const isBack = connection !== lastConnection && ["live", "polling"].includes(connection);
  lastConnection = connection;
  if (isBack) resend();
}

function notice() {
  if (!unsent) return null;
  const what = unsent.type === "guess" ? "guess" : "word";
  return { text: `Your ${what} is not sent yet. Still trying, unless you change it.`, buttons: [] };
}

/** On a wide screen the notice is far from the draft. A lock keeps its countdown here. */
function status() {
  return unsent?.type === "guess" ? { detail: "Not sent yet. Trying again…" } : null;
}

addVariant({ sender: (view) => moveDue(view) && sendOrKeep, notice, status });
onChange(follow);
