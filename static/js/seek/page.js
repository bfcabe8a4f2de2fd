// The page on which a player waits for a quick match.

import { prepareChime } from "../chime.js";
import { all, byId, setText } from "../dom.js";
import { csrfToken } from "../http.js";
import { changeSettings, onSettingsChange, settings } from "../settings.js";
import { settle } from "../settle.js";
import {
  isSeeking,
  resumeSeeking,
  seek,
  startSeeking,
  stopSeeking,
  timeShown,
  watchSeek,
} from "./seeker.js";
import { reloadIfRestored, wayHere } from "./visit.js";
import { CLUES, HEADLINES, busierPool, news } from "./wording.js";

/** @type {{rules: string, asked: boolean}} */
const start = JSON.parse(byId("start").textContent ?? "");
const page = byId("seek");
const switcher = byId("seek-switch");
const match = byId("seek-match", HTMLAnchorElement);
const sound = byId("seek-sound", HTMLInputElement);
const firstToken = csrfToken();

let layout = "";
let isLeaving = false;

/** @param {string} address It takes this page's place, so that Back does not come here. */
function leaveFor(address) {
  if (!isLeaving) location.replace(address);
  isLeaving = true;
}

function renderLayout() {
  const elsewhere = busierPool();
  const before = layout;
  layout = `${seek.status} ${seek.rules} ${elsewhere}`;
  if (layout === before) return;
  const focused = document.activeElement;
  page.hidden = false;
  page.dataset.status = seek.status;
  for (const part of all("[data-when]")) {
    part.hidden = !part.dataset.when?.split(" ").includes(seek.status);
  }
  match.hidden = !seek.code;
  match.href = `/g/${seek.code}`;
  byId("seek-start").hidden = seek.status !== "idle" || !match.hidden;
  switcher.hidden = !elsewhere;
  if (elsewhere) setText(switcher, `Switch to ${CLUES[elsewhere].toLowerCase()}`);
  setText(byId("seek-clues"), `${CLUES[seek.rules]}.`);
  for (const field of all("[name=rules]")) field.setAttribute("value", seek.rules);
  if (focused?.closest("[hidden]")) byId("seek-title").focus();
  settle(page);

  const address = new URL(location.href);
  address.searchParams.set("rules", seek.rules);
  // For a reload during a hold, when there is no seek on the server to carry on.
  history.replaceState({ seeking: isSeeking() }, "", address);
}

function render() {
  renderLayout();
  setText(byId("seek-title"), HEADLINES[seek.status]);
  setText(
    byId("seek-time-label"),
    seek.status === "held" ? "The search starts in" : "You have waited",
  );
  setText(byId("seek-time"), timeShown());
  setText(byId("seek-news"), news());
  if (seek.status === "paired") {
    // A new page could not ring, because the player has not touched it.
    if (!document.hidden) leaveFor(match.href);
  } else if (csrfToken() !== firstToken && !isLeaving) {
    // They have signed in on another tab, which changes whether the game is rated.
    isLeaving = true;
    location.reload();
  }
}

function showSound() {
  sound.checked = settings().sound;
}

switcher.addEventListener("click", () => startSeeking(busierPool() ?? seek.rules));
byId("seek-cancel").addEventListener("click", async () => {
  await stopSeeking();
  if (seek.status === "idle") leaveFor("/");
});
sound.addEventListener("change", () => {
  changeSettings({ sound: sound.checked });
  if (sound.checked) prepareChime();
});
onSettingsChange(showSound);
showSound();

watchSeek(render);
reloadIfRestored(() => history.replaceState(null, ""));
if (start.asked) startSeeking(start.rules);
else resumeSeeking(start.rules, wayHere() === "reload" && history.state?.seeking === true);
