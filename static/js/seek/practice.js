// A game against the computer that keeps its player's seek alive, and gives way to the match.

import { byId, setText } from "../dom.js";
import { state, update } from "../room/state.js";
import { settle } from "../settle.js";
import { isSeeking, resumeSeeking, seek, stopSeeking, timeShown, watchSeek } from "./seeker.js";
import { reloadIfRestored, wayHere } from "./visit.js";

// The match opens once the player's hands are still, or the rest of a guess would be their secret.
const STILL_MS = 2000;

const bar = byId("seeking");
const found = byId("found", HTMLDialogElement);
const match = byId("found-match", HTMLAnchorElement);

let timer = 0;

/** Without its query the page is an ordinary game, to a reload, a rematch or Back. */
function forget() {
  history.replaceState(null, "", location.pathname);
}

function goWhenStill() {
  clearTimeout(timer);
  if (!document.hidden) timer = setTimeout(() => match.click(), STILL_MS);
}

/** While a dialog is open, the board takes no keys and no taps. */
function interrupt() {
  found.showModal();
  settle(found);
  goWhenStill();
}

function leadToMatch() {
  match.href = `/g/${seek.code}`;
  match.addEventListener("click", () => clearTimeout(timer));
  // Someone is waiting there, so a stray tap or Escape must not dismiss it.
  found.addEventListener("close", interrupt);
  for (const type of ["keydown", "pointerdown", "visibilitychange"]) {
    addEventListener(type, goWhenStill, { capture: true });
  }
  interrupt();
}

function doing() {
  if (seek.status === "held") return `Looking in ${timeShown()}`;
  return seek.status === "offline" ? "Search is offline" : "Looking for a person";
}

function render() {
  const hasEnded = !isSeeking() && !bar.hidden;
  if (hasEnded && bar.contains(document.activeElement)) byId("headline").focus();
  bar.hidden = !isSeeking();
  setText(byId("seeking-text"), doing());
  if (!isSeeking()) forget();
  if (!hasEnded) return;
  if (seek.status === "paired") leadToMatch();
  else update({ message: seek.refusal?.message ?? "No longer looking for a person." });
}

byId("seeking-stop").addEventListener("click", stopSeeking);
watchSeek(render);
reloadIfRestored(forget);
resumeSeeking(state.rules, wayHere() !== "back_forward");
