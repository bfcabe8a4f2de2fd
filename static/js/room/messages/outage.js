// What an outage means for the player: for a word that is not sent, and for time that is running.

import { outage } from "../../reach.js";
import { state } from "../state.js";
import { addUrgentVariant } from "../variants/variants.js";

const FOR_TIME = {
  "": "",
  offline: "You are offline, and the time is still running.",
  down: "The game is down. You will get this time back.",
  silent: "The game is not answering. If it is down, you will get this time back.",
};
const FOR_THEIR_TURN = {
  "": "",
  offline: "You are offline. Your clock will start when they guess.",
  down: "The game is down, so the clocks have stopped.",
  silent: "The game is not answering. If it is down, the clocks have stopped.",
};

/** Whether there is a clock, a minute to begin or a race's deadline. A slow game's can wait. */
export function isTimeRunning() {
  const { view } = state;
  return Boolean(view?.clock?.running || view?.begin_by || (view?.deadline_at && !view.days));
}

function notice() {
  const { unsent, connection, view } = state;
  const what = unsent?.type === "guess" ? "guess" : "word";
  const isTheirs = view?.clock?.running === "opponent";
  const text = [
    unsent && `Your ${what} is not sent yet. Still trying, unless you change it.`,
    connection === "offline" && isTimeRunning() && (isTheirs ? FOR_THEIR_TURN : FOR_TIME)[outage()],
  ]
    .filter(Boolean)
    .join(" ");
  return text ? { text, buttons: [] } : null;
}

/** On a wide screen the notice is far from the draft. A lock keeps its countdown here. */
function status() {
  return state.unsent?.type === "guess" ? { detail: "Not sent yet. Trying again…" } : null;
}

export function mountOutage() {
  addUrgentVariant({ notice, status });
}
