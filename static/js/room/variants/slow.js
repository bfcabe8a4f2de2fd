// A slow game: its deadline, and the way on to the next game that waits.

import { byId } from "../../lib/dom.js";
import { MINUTE, leftInWords, plural } from "../../lib/format.js";
import { isGuest } from "../../lib/push.js";
import { load, save } from "../../lib/storage.js";
import { askIfOverdue, refresh } from "../connection.js";
import { minutesUntil, onChange, screen, state } from "../state.js";
import { addVariant } from "../variants.js";
import { gamesWaiting, getCode, turnAlertOffer } from "./alerts.js";

/** @import { Notice, View } from "../types" */

// A page that nobody has touched for this long is not being looked at, and holds back no alert.
const IDLE_MS = 5 * MINUTE;

let touchedAt = performance.now();

/** @param {string | null} moment */
function timeUntil(moment) {
  return leftInWords(minutesUntil(moment) * MINUTE);
}

/** @param {View} view */
function status({ deadline_at, your_turn, last_guess, result, you, opponent }) {
  if (result?.reason === "expired") {
    const detail = "The game did not begin in time.";
    return opponent ? { detail } : { headline: "Invite expired", detail };
  }
  if (result?.forfeit === "time") {
    return { detail: `${result.winner === "you" ? opponent?.name : "You"} missed the deadline.` };
  }
  if (!deadline_at) return null;
  const left = `${timeUntil(deadline_at)} left`;
  if (last_guess) return your_turn ? { headline: `Last guess · ${left}` } : null;
  const headline = `${your_turn ? "Your" : "Their"} turn · ${left}`;
  return your_turn || you.guesses.length
    ? { headline }
    : { headline, detail: "You can close this page and come back." };
}

/** @returns {Notice | null} */
function deviceOffer() {
  // It waits for the next visit, so as not to come on the heels of the offer of alerts.
  const hasJustDeclined = load("push-offer").declinedAt > performance.timeOrigin;
  if (!isGuest || hasJustDeclined || load("device-offer").seen) return null;
  return {
    text: "Play on another device too?",
    buttons: [
      ["No thanks", () => save("device-offer", { seen: true })],
      ["Link a device", getCode],
    ],
  };
}

/**
 * @param {View} view
 * @returns {Notice | null}
 */
function notice({ your_turn }) {
  if (screen() !== "play" || your_turn) return null;
  const { length } = gamesWaiting();
  if (!length) return turnAlertOffer() ?? deviceOffer();
  return {
    text: `${plural(length, "other game waits", "other games wait")} for you.`,
    buttons: [["Next game", () => location.assign(`/g/${state.next}`)]],
  };
}

/** @param {View} view */
function waiting({ opponent, rated, expires_at }) {
  const left = timeUntil(expires_at);
  return opponent
    ? `The game starts when they lock their word. It stays open for ${left}, and you can close this page.`
    : `They need ${rated ? "an" : "no"} account. You can close this page: the invite lasts ${left}.`;
}

/** @param {View} view */
function costOfLeaving({ opponent, last_guess }) {
  if (last_guess) return null;
  return `It counts as your loss, and ${opponent?.name} wins by forfeit. To come back later, just close the page.`;
}

addVariant({ status, notice, waiting, costOfLeaving });

for (const gesture of ["pointerdown", "pointermove", "keydown", "visibilitychange"]) {
  document.addEventListener(gesture, () => {
    touchedAt = performance.now();
    if (!state.idle) return;
    state.idle = false;
    refresh(); // A result that came meanwhile has now been seen.
  });
}

onChange(() => {
  state.idle = performance.now() - touchedAt > IDLE_MS;
  askIfOverdue(minutesUntil(state.view?.deadline_at) * MINUTE);
  state.next = gamesWaiting()[0]?.code;
  byId("next-game", HTMLAnchorElement).href = `/g/${state.next ?? state.code}`;
});
