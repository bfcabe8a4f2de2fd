// A slow game: its deadline, and the way on to the next game that waits.

import { byId } from "../../lib/dom.js";
import { MINUTE, leftInWords } from "../../lib/format.js";
import { load, save } from "../../lib/storage.js";
import { gettext, ngettext } from "../../lib/translation.js";
import { askIfOverdue, refresh } from "../connection.js";
import { minutesUntil, onChange, screen, state } from "../state.js";
import { addVariant } from "../variants.js";
import { gamesWaiting, getCode, turnAlertOffer } from "./alerts.js";

/** @import { Notice, View } from "../types" */

// A page that nobody has touched for this long is not being looked at, and holds back no alert.
const IDLE_MS = 5 * MINUTE;

// The waiting room has this line for a guest with one device. Whoever was invited never sees it.
const offer = document.querySelector("[data-device-offer]")?.getAttribute("data-device-offer");

let touchedAt = performance.now();

/** @param {string | null} moment */
function timeUntil(moment) {
  return leftInWords(minutesUntil(moment) * MINUTE);
}

/** @param {View} view */
function status({ deadline_at, your_turn, last_guess, result, you, opponent }) {
  if (result?.reason === "expired") {
    const detail = gettext("The game did not begin in time.");
    return opponent ? { detail } : { headline: gettext("Invite expired"), detail };
  }
  if (result?.forfeit === "time") {
    if (result.winner !== "you") return { detail: gettext("You missed the deadline.") };
    return { detail: gettext("%(name)s missed the deadline.", { name: opponent?.name }) };
  }
  if (!deadline_at) return null;
  const left = gettext("%(time_left)s left", { time_left: timeUntil(deadline_at) });
  if (last_guess) return your_turn ? { headline: [gettext("Last guess"), left].join(" · ") } : null;
  const headline = [your_turn ? gettext("Your turn") : gettext("Their turn"), left].join(" · ");
  return your_turn || you.guesses.length
    ? { headline }
    : { headline, detail: gettext("You can close this page and come back.") };
}

/** @returns {Notice | null} */
function deviceOffer() {
  // It waits for the next visit, so as not to come on the heels of the offer of alerts.
  const hasJustDeclined = load("push-offer").declinedAt > performance.timeOrigin;
  if (!offer || hasJustDeclined || load("device-offer").seen) return null;
  const reason = offer === "app" ? [gettext("This game is only in this app.")] : [];
  return {
    text: [...reason, gettext("Play on another device too?")].join(" "),
    buttons: [
      [gettext("No thanks"), () => save("device-offer", { seen: true })],
      [gettext("Link a device"), getCode],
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
    text: ngettext(
      "%(count)s other game waits for you.",
      "%(count)s other games wait for you.",
      length,
    ),
    buttons: [[gettext("Next game"), () => location.assign(`/g/${state.next}`)]],
  };
}

/** @param {View} view */
function waiting({ opponent, rated, expires_at }) {
  if (!expires_at) return null; // The game has begun.
  const values = { time_left: timeUntil(expires_at) };
  if (opponent) {
    return gettext(
      "The game starts when they lock their word. It stays open for %(time_left)s, and you can close this page.",
      values,
    );
  }
  return [
    rated ? gettext("They need an account.") : gettext("They need no account."),
    gettext("You can close this page: the invite lasts %(time_left)s.", values),
  ].join(" ");
}

/** @param {View} view */
function costOfLeaving({ opponent, last_guess }) {
  if (last_guess) return null;
  return gettext(
    "It counts as your loss, and %(name)s wins by forfeit. To come back later, just close the page.",
    { name: opponent?.name },
  );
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
