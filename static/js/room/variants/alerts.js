// Alerts, as a room meets them: offering them when a wait begins, and clearing those that are spent.

import { byId, setText } from "../../lib/dom.js";
import { request } from "../../lib/http.js";
import {
  OBSTACLES,
  closeNotifications,
  isGuest,
  mirrorInbox,
  pushState,
  switchOn,
  watchSubscription,
} from "../../lib/push.js";
import { load, save } from "../../lib/storage.js";
import { gettext } from "../../lib/translation.js";
import { onChange, screen, state, update } from "../state.js";

/** @import { Inbox } from "../../lib/push.js" */
/** @import { Notice } from "../types" */

const ASK_AGAIN_MS = 14 * 24 * 60 * 60 * 1000;

const button = byId("alert-me");
/** What came of asking, until the player has read it. */
let outcome = "";
let isAsking = false;
let checked = "";
/** @type {Inbox["games"]} */
let others = [];

/** The other games in which someone waits for this player, the most pressing first. */
export function gamesWaiting() {
  return others;
}

/** @param {Error} refusal */
function messageOf({ message }) {
  return message;
}

export function getCode() {
  byId("get-code", HTMLFormElement).submit();
}

/** The Home Screen app has cookies of its own. */
function needsCode() {
  return isGuest && outcome === OBSTACLES.install;
}

async function ask() {
  if (needsCode()) return getCode();
  if (isAsking) return;
  isAsking = true;
  outcome = pushState() === "install" ? OBSTACLES.install : await switchOn().catch(messageOf);
  isAsking = false;
  update();
}

function notNow() {
  outcome = "";
  save("push-offer", { declinedAt: Date.now() });
}

function canBeOffered() {
  return ["off", "install"].includes(pushState());
}

/** @returns {Notice | null} */
export function turnAlertOffer() {
  /** @type {Notice["buttons"]} */
  const wayOn = needsCode() ? [[gettext("Bring my games"), getCode]] : [];
  if (outcome) return { text: outcome, buttons: [[gettext("OK"), notNow], ...wayOn] };
  if (!canBeOffered() || Date.now() - load("push-offer").declinedAt < ASK_AGAIN_MS) return null;
  return {
    text: gettext("Want an alert when it is your turn?"),
    buttons: [
      [gettext("Not now"), notNow],
      [gettext("Alert me"), ask],
    ],
  };
}

function renderWaitingOffer() {
  const isOffered = !state.view?.quick_match || state.view.days;
  const promise = pushState() === "on" ? gettext("Alerts are on for this device.") : "";
  button.hidden = !isOffered || !canBeOffered();
  if (needsCode()) setText(button, gettext("Bring my games"));
  setText(byId("alert-note"), isOffered ? promise || outcome : "");
}

/** After each move of the player's own, and whenever they come back to the page. */
async function checkInbox() {
  const { view } = state;
  const moment =
    document.hidden || !view ? "" : `${view.status}${view.your_turn}${view.you.locked}`;
  if (moment === checked) return;
  checked = moment;
  if (!moment) return;
  closeNotifications(({ tag }) => tag === state.code);
  // A live game is played on in this page, and does not need the rest at every move.
  if (!view?.days && view?.status === "playing") return;
  /** @type {Inbox | null} */
  const inbox = await request("/api/inbox").catch(() => null);
  if (!inbox) return;
  const elsewhere = inbox.games.filter(({ code }) => code !== state.code);
  // This game's result may not be marked as seen yet.
  const isSeen = screen() === "result" && inbox.games.some((game) => game.code === state.code);
  mirrorInbox({ games: elsewhere, count: inbox.count - (isSeen ? 1 : 0) });
  others = elsewhere.filter((game) => game.needs_you && game.awaits_you);
  update();
}

button.addEventListener("click", ask);
document.addEventListener("visibilitychange", checkInbox);
onChange(checkInbox);
onChange(renderWaitingOffer);
checkInbox();
renderWaitingOffer();
watchSubscription(renderWaitingOffer);
