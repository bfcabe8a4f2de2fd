// The bar in the masthead that keeps a seek alive during practice, and gives way to the match.

import { byId, closest, setText } from "./dom.js";
import { navigationType, reloadIfRestored } from "./navigation.js";
import { notedSeek } from "./seek-stopped.js";
import { isSeeking, resumeSeeking, seek, stopSeeking, timeShown, watchSeek } from "./seek.js";
import { guardTaps } from "./tap-guard.js";
import { gettext } from "./translation.js";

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
  guardTaps(found);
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
  // Translators: a countdown, such as 1:05, until the search for an opponent starts. Room is tight.
  if (seek.status === "held") return gettext("Looking in %(time)s", { time: timeShown() });
  if (seek.status === "busy") return gettext("Search is paused");
  return seek.status === "offline" ? gettext("Search is offline") : gettext("Looking for a person");
}

/** @param {Event} event A practice game's links to its review and to other games take the seek along. */
function takeAlong(event) {
  const link = closest(event, "a[href^='/g/']");
  if (link instanceof HTMLAnchorElement && isSeeking()) link.search = "seeking";
}

function focusHeading() {
  const heading = document.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  heading?.focus();
}

/** @param {(message: string) => void} tell */
function render(tell) {
  const hasEnded = !isSeeking() && !bar.hidden;
  if (hasEnded && bar.contains(document.activeElement)) focusHeading();
  bar.hidden = !isSeeking();
  setText(byId("seeking-text"), doing());
  if (!isSeeking()) forget();
  if (!hasEnded) return;
  if (seek.status === "paired") leadToMatch();
  else tell(seek.refusal?.message ?? gettext("No longer looking for a person."));
}

/** @param {(message: string) => void} tell Says that the search has ended. */
export function mountSeekBar(tell) {
  byId("seeking-stop").addEventListener("click", stopSeeking);
  addEventListener("click", takeAlong);
  watchSeek(() => render(tell));
  reloadIfRestored(() => notedSeek() || forget());
  resumeSeeking(
    { rules: bar.dataset.seeks ?? "", language: bar.dataset.language ?? "" },
    navigationType() !== "back_forward" || Boolean(notedSeek()),
  );
}
