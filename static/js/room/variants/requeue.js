// When a quick match is called off through no fault of this player's, they go back to the queue.

import { byId } from "../../lib/dom.js";
import { navigationType } from "../../lib/navigation.js";
import { announce } from "../announcer.js";
import { sanctionNotice } from "../chat-safety.js";
import { onChange, state } from "../state.js";

// Long enough to read why.
const PAUSE_MS = 5000;

const notice = byId("requeue");
const form = byId("seek-again", HTMLFormElement);

// Not for someone who has come back to look at a game that was called off earlier.
let isDue =
  state.view?.status !== "cancelled" ||
  (navigationType() === "navigate" && document.referrer.startsWith(location.origin));
let timer = 0;

function goBack() {
  // They may be reporting the other player.
  if (document.querySelector("dialog[open]")) timer = setTimeout(goBack, PAUSE_MS);
  else form.requestSubmit();
}

function stay() {
  clearTimeout(timer);
  if (notice.contains(document.activeElement)) byId("headline").focus();
  notice.hidden = true;
}

function render() {
  const { view } = state;
  if (view?.status !== "cancelled" || view.you.called_off) return;
  // It may be their own suspension that ended it.
  if (sanctionNotice() || view.strangers_off) {
    isDue = false;
    return stay();
  }
  if (!isDue) return;
  isDue = false;
  byId("seek-after", HTMLInputElement).value = view.opponent?.called_off ?? "void";
  notice.hidden = false;
  announce(notice.firstElementChild?.textContent ?? "");
  timer = setTimeout(goBack, PAUSE_MS);
}

byId("requeue-stay").addEventListener("click", stay);
// A page that Back restores must not set off again.
addEventListener("pagehide", stay);
onChange(render);
render();
