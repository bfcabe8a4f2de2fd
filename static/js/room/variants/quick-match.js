// A quick match before it begins: the time to lock a word and appear, and being called off.

import { TICK_MS, clockFace, serverNow } from "../../lib/clock.js";
import { MINUTE, leftInWords } from "../../lib/format.js";
import { gettext, ngettext } from "../../lib/translation.js";
import { announce } from "../announcer.js";
import { askIfOverdue } from "../connection.js";
import { minutesUntil, state, update } from "../state.js";
import { addVariant } from "../variants.js";
import { LENGTH, LENGTH_IN_WORDS } from "../word-set.js";

/** @import { Side, Variant, View } from "../types" */

const WARNING_MS = 15_000;
const WALKING_OUT = state.view?.strangers_off
  ? ""
  : gettext(
      "If you miss or leave a quick match more than once in a day, you will have to wait before the next.",
    );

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

/** @param {Side} you */
function yourLapse({ called_off, locked }) {
  if (called_off === "left") return gettext("You called it off.");
  return locked
    ? gettext("You did not appear in time.")
    : gettext("You did not lock a word in time.");
}

/** @param {Side} opponent */
function theirLapse({ called_off, locked, name }) {
  if (called_off === "left") return gettext("%(name)s called it off.", { name });
  return locked
    ? gettext("%(name)s did not appear in time.", { name })
    : gettext("%(name)s did not lock a word in time.", { name });
}

/** @param {Side | null} opponent */
function introduce(opponent) {
  // Translators: "it" is the secret word that the player is choosing.
  return gettext("You are playing %(name)s, who will try to guess it.", { name: opponent?.name });
}

/** @param {View} view */
function whyCalledOff({ you, opponent }) {
  if (you.called_off && opponent?.called_off) return gettext("Neither of you was ready in time.");
  if (you.called_off) return yourLapse(you);
  return opponent?.called_off ? theirLapse(opponent) : gettext("It did not go ahead.");
}

/** @param {View} view */
function status(view) {
  if (view.status === "cancelled")
    return { headline: gettext("Game called off"), detail: whyCalledOff(view) };
  if (!view.begin_by) return null;
  const left = timeToBegin();
  if (left <= 0) return { detail: gettext("The time to begin is up. Checking…") };
  const values = { time_left: clockFace(left) };
  if (view.status === "playing") {
    return view.opponent?.arrived
      ? null
      : { detail: gettext("They have %(time_left)s to appear.", values) };
  }
  if (view.you.locked)
    return { detail: gettext("They have %(time_left)s to lock a word.", values) };
  return {
    detail: gettext("You have %(time_left)s to lock a word.", values),
    tone: isLate(view) ? "low" : "you",
  };
}

/** @param {View} view */
function notice({ status, begin_by, opponent }) {
  // One who is connected is most likely seeing it now.
  if (status !== "playing" || !begin_by || opponent?.arrived || opponent?.present) return null;
  const text = gettext(
    "%(name)s has not seen the game begin. If they stay away, it is called off at no cost to you.",
    { name: opponent?.name },
  );
  return { text, buttons: [] };
}

/** @param {View} view */
function costOfLeaving({ begin_by, opponent }) {
  if (!begin_by || opponent?.arrived) return null;
  return gettext(
    "It counts as your loss. If you wait and %(name)s stays away, it is called off at no cost to you.",
    { name: opponent?.name },
  );
}

/** @param {View} view */
function reasonToReturn(view) {
  if (view.status !== "choosing" || view.you.locked) return null;
  return isLate(view) ? gettext("Time is running out") : gettext("Choose your word");
}

/** @param {View} view */
function outcome({ status, you }) {
  if (status !== "cancelled") return null;
  return you.called_off
    ? [gettext("It is not a loss."), WALKING_OUT].join(" ")
    : gettext("Nobody loses.");
}

/** @type {Variant} */
const LIVE = {
  status,
  notice,
  reasonToReturn,
  costOfLeaving,
  costOfCancelling: () => [gettext("It hasn’t started, so nobody loses."), WALKING_OUT].join(" "),
  furtherCost: () => WALKING_OUT,
  choosing: ({ opponent }) =>
    [
      introduce(opponent),
      ngettext(
        "Type %(length)s letter, then press Enter.",
        "Type %(length)s letters, then press Enter.",
        LENGTH,
        { length: LENGTH_IN_WORDS },
      ),
    ].join(" "),
  waiting: ({ you }) =>
    gettext(
      "Your word is %(word)s. The game starts when they lock theirs. If they do not, it is called off at no cost to you.",
      { word: you.secret?.toUpperCase() },
    ),
  outcome,
};

/** @type {Variant} Nobody has to appear, and there are no walk-outs. */
const SLOW = {
  status: (view) => (view.status === "cancelled" ? status(view) : null),
  choosing({ opponent, expires_at }) {
    const left = leftInWords(minutesUntil(expires_at) * MINUTE);
    const limit = gettext("You have %(time_left)s to choose.", { time_left: left });
    return `${introduce(opponent)} ${limit}`;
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
    const seconds = Math.ceil(left / 1000);
    announce(
      ngettext(
        "%(count)s second left to lock a word.",
        "%(count)s seconds left to lock a word.",
        seconds,
      ),
    );
  }
  if (clockFace(left) === shown) return;
  shown = clockFace(left);
  update();
}, TICK_MS);
