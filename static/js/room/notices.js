// One notice at a time under the board: a clock, a moderator's word, lost notes, an opponent who has
// come close, or else a tip.

import { byId, make } from "../lib/dom.js";
import { MINUTE, leftInWords, waitInWords } from "../lib/format.js";
import { Refusal } from "../lib/http.js";
import { changeSettings, settings } from "../lib/settings.js";
import { isLasting } from "../lib/storage.js";
import { guardTaps } from "../lib/tap-guard.js";
import { gettext } from "../lib/translation.js";
import { announce } from "./announcer.js";
import { sanctionNotice } from "./chat-safety.js";
import { refresh, send } from "./connection.js";
import { proofShown, settledLetters } from "./marks.js";
import {
  can,
  isSharedDevice,
  minutesUntil,
  onChange,
  screen,
  sides,
  state,
  update,
} from "./state.js";
import { variantsSay } from "./variants.js";
import { explains } from "./why.js";
import { closeWarning } from "./wording.js";

/** @import { Notice, Side, View } from "./types" */

const GUESSES_PER_TIP = 2;
// After this many guesses the rows need the room, and a tip waits for the next game.
const LAST_GUESS_WITH_TIPS = 10;
/**
 * The tips that teach a first game, each shown once.
 * @type {[name: string, applies: (side: Side) => boolean, text: string][]}
 */
const TIPS = [
  [
    "guess",
    () => true,
    gettext("Each guess gets a number: how many of its letters are in the secret word."),
  ],
  [
    "proof",
    (side) => Object.keys(proofShown(side).proven).length > 0,
    gettext("A circled letter is in the word for sure, but it could go in any place."),
  ],
  [
    "cross",
    (side) => side.guesses.some(({ clue }) => clue !== 0),
    gettext("Doubt a letter? Tap it in one of your guesses to cross it out."),
  ],
  [
    "mark",
    (side) => side.guesses.length >= 3,
    // Translators: “Mark letters” is the name of a button.
    gettext("Have a hunch? Use Mark letters to highlight it, then try letter orders."),
  ],
  [
    "why",
    (side) => explains() && side.guesses.length >= 4 && settledLetters(side).length > 0,
    gettext("Wonder why a letter is proven or ruled out? Tap it in one of your guesses."),
  ],
];
const IDLE_WARNING_MINUTES = 5;
const EXPIRY_WARNING_MINUTES = 60;
// Long enough for the page to have asked again.
const ARRIVAL_MS = 15_000;

/** Each tip of this visit: the number of guesses from which it counts as read. */
const readFrom = /** @type {Map<string, number>} */ (new Map());

/** @type {number | undefined} */
let unseenSince;
/** The version at which the player chose to keep waiting. */
let waitedAt = 0;
let expiryDismissed = false;
let storageDismissed = false;
/** @type {{element: HTMLElement, text: string} | null} */
let showing = null;

/** @param {string[]} names */
export function markTipsSeen(...names) {
  changeSettings({ seenHints: [...new Set([...settings().seenHints, ...names])] });
}

/** @returns {Notice | null} */
function tip() {
  const { mine } = sides();
  if (!mine || screen() !== "play" || mine.colours || state.view?.traits.guided) return null;
  const made = mine.guesses.length;
  const roomIsTaken = state.pad.ordersOpen || state.why || state.hintsOpen;
  if (roomIsTaken || made > LAST_GUESS_WITH_TIPS) return null;
  for (const [name, applies, text] of TIPS) {
    if (settings().seenHints.includes(name) || !applies(mine)) continue;
    // It is heard after the clue that led to it, which follows a render.
    if (!readFrom.has(name)) queueMicrotask(() => announce(text));
    const until = readFrom.get(name) ?? made + GUESSES_PER_TIP;
    readFrom.set(name, until);
    if (made < until) return { text, buttons: [[gettext("Got it"), () => readFrom.set(name, 0)]] };
    markTipsSeen(name);
  }
  return null;
}

/** The player to move is about to be open to a claim, or already is. */
export function isRunningOutOfTime() {
  const { view } = state;
  return Boolean(
    view?.your_turn && view.opponent && minutesUntil(view.claimable_at) < IDLE_WARNING_MINUTES,
  );
}

/** @param {number} minutes Never told in seconds, since each change of a notice is read out. */
function waitOf(minutes) {
  return waitInWords(Math.max(1, minutes) * MINUTE);
}

/** @param {"claim" | "cancel"} type */
async function stopWaiting(type) {
  try {
    await send({ type });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const arrived = error.code === "already_started";
    update({
      message: arrived ? gettext("They have just arrived, so the game goes on.") : error.message,
    });
    refresh();
  }
}

/**
 * @param {View} view
 * @param {string} text
 * @param {Notice["buttons"][0]} wayOut
 * @returns {Notice}
 */
function offerToStopWaiting({ version, opponent }, text, wayOut) {
  if (waitedAt === version) {
    return { text: gettext("Waiting for %(name)s.", { name: opponent?.name }), buttons: [wayOut] };
  }
  return { text, buttons: [[gettext("Keep waiting"), () => (waitedAt = version)], wayOut] };
}

/**
 * @param {View} view
 * @returns {Notice | null}
 */
function noShowNotice(view) {
  const { opponent, cancellable_at } = view;
  if (view.status !== "playing" || !opponent || opponent.arrived) return null;
  const unseen = gettext("%(name)s has not seen the game begin.", { name: opponent.name });
  if (can("cancel")) {
    const text = [unseen, gettext("You can call it off, and nobody loses.")].join(" ");
    return offerToStopWaiting(view, text, [gettext("Call it off"), () => stopWaiting("cancel")]);
  }
  // One who is connected is most likely seeing it now. If not, their tab is in the background.
  unseenSince ??= performance.now();
  if (opponent.present && performance.now() - unseenSince < ARRIVAL_MS) return null;
  if (!cancellable_at) return { text: unseen, buttons: [] };
  const wait = waitOf(minutesUntil(cancellable_at));
  const later = gettext("If they stay away, you can call it off in %(wait)s.", { wait });
  return { text: `${unseen} ${later}`, buttons: [] };
}

/**
 * @param {View} view
 * @returns {Notice | null}
 */
function clockNotice(view) {
  const [special] = variantsSay("notice");
  if (special) return special;
  const name = view.opponent?.name;
  const claimIn = minutesUntil(view.claimable_at);
  const expiresIn = minutesUntil(view.expires_at);
  if (can("claim")) {
    const text = view.opponent?.present
      ? gettext("%(name)s has not moved for a while.", { name })
      : gettext("%(name)s has been away for a while.", { name });
    return offerToStopWaiting(view, text, [gettext("Claim the win"), () => stopWaiting("claim")]);
  }
  if (isRunningOutOfTime()) {
    const values = { name, time_left: leftInWords(claimIn * MINUTE) };
    const text =
      claimIn >= 1
        ? gettext("Still there? Guess within %(time_left)s, or %(name)s may claim the win.", values)
        : gettext("Still there? Guess now, or %(name)s may claim the win.", values);
    return { text, buttons: [] };
  }
  if (view.opponent?.present === false && claimIn > 0 && claimIn <= IDLE_WARNING_MINUTES - 1) {
    return {
      text: gettext("If %(name)s stays away, you can claim the win in %(wait)s.", {
        name,
        wait: waitOf(claimIn),
      }),
      buttons: [],
    };
  }
  if (expiresIn > 0 && expiresIn <= EXPIRY_WARNING_MINUTES && !expiryDismissed) {
    return {
      text:
        variantsSay("expiring")[0] ??
        gettext("This room expires in %(time_left)s. An unfinished game has no result.", {
          time_left: leftInWords(expiresIn * MINUTE),
        }),
      buttons: [[gettext("OK"), () => (expiryDismissed = true)]],
    };
  }
  return noShowNotice(view);
}

/** @returns {Notice | null} */
function storageNotice() {
  // The server keeps the notes of any other game too.
  const hasNotes = screen() === "play" && state.rules === "counts" && isSharedDevice();
  if (!hasNotes || storageDismissed || isLasting()) return null;
  return {
    text: gettext(
      "This browser’s storage is blocked or full, so your notes will be lost if you reload or close this page. Your guesses are safe.",
    ),
    buttons: [[gettext("OK"), () => (storageDismissed = true)]],
  };
}

/** @param {Notice} notice */
function build({ text, buttons, face, tone = "" }) {
  const actions = buttons.map(([label, action]) => {
    const button = make("button", { class: "button", type: "button" }, label);
    button.addEventListener("click", () => {
      action();
      update();
    });
    return button;
  });
  // Together, so that a narrow screen does not wrap one button away from the other.
  const group = actions.length ? [make("div", { class: "actions" }, ...actions)] : [];
  return make(
    "div",
    { class: "notice", "data-tone": tone },
    face ?? "",
    make("p", {}, text),
    ...group,
  );
}

function render() {
  const { view } = state;
  const active = view && screen() !== "result" && screen() !== "cover";
  const warning = (active ? clockNotice(view) : null) ?? sanctionNotice() ?? storageNotice();
  const notice = warning ?? (active ? (closeWarning() ?? tip()) : null);
  // A game that never began has no stage.
  const place = byId(byId("room").hasAttribute("data-bare") ? "result" : "stage");
  if (showing && showing.element.parentNode !== place) place.append(showing.element);
  if (notice?.text === showing?.text) return;
  const hadFocus = showing?.element.contains(document.activeElement);
  if (hadFocus) byId(place.id === "stage" ? "history" : "headline").focus();
  // Buttons come and go where the guesses were a moment ago.
  if (notice?.buttons.length || showing?.element.querySelector("button")) guardTaps(place);
  // A new element each time: changing one in place would shift the layout.
  showing?.element.remove();
  showing = notice && { element: build(notice), text: notice.text };
  if (!showing) return;
  if (warning) showing.element.role = "alert";
  place.append(showing.element);
}

export function mountNotices() {
  onChange(render);
}
