// The page on which a player waits for a quick match.

import { prepareChime } from "../chime.js";
import { all, byId, setText } from "../dom.js";
import { csrfToken } from "../http.js";
import { changeSettings, onSettingsChange, settings } from "../settings.js";
import { settle } from "../settle.js";
import {
  avoidOpponentOf,
  isSeeking,
  resumeSeeking,
  seek,
  startSeeking,
  stopSeeking,
  timeShown,
  watchSeek,
} from "./seeker.js";
import { reloadIfRestored, wayHere } from "./visit.js";
import { BUSY, CLUES, HEADLINES, busierPool, news } from "./wording.js";

/** @type {{rules: string, asked: boolean}} */
const start = JSON.parse(byId("start").textContent ?? "");
const page = byId("seek");
const switcher = byId("seek-switch");
const match = byId("seek-match", HTMLAnchorElement);
const replay = byId("seek-replay");
const engagement = byId("seek-busy", HTMLAnchorElement);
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
  const { busy, just_met: met } = (isSeeking() && seek.crowd) || {};
  const before = layout;
  layout = JSON.stringify([seek.status, seek.rules, elsewhere, busy, met]);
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
  replay.hidden = !met?.avoided;
  if (met) setText(replay, `Play ${met.name} again`);
  engagement.href = busy?.url ?? "/";
  setText(engagement, BUSY[busy?.kind ?? "game"].link);
  setText(byId("seek-clues"), `${CLUES[seek.rules]}.`);
  for (const field of all("[name=rules]")) field.setAttribute("value", seek.rules);
  if (focused?.closest("[hidden]")) byId("seek-title").focus();
  settle(page);
}

function renderAddress() {
  const address = new URL(location.href);
  address.searchParams.set("rules", seek.rules);
  // The server has it now, and the player may change their mind.
  if (seek.crowd || !isSeeking()) address.searchParams.delete("avoid");
  // For a reload during a hold, when there is no seek on the server to carry on.
  if (address.href === location.href && history.state?.seeking === isSeeking()) return;
  history.replaceState({ seeking: isSeeking() }, "", address);
}

function render() {
  renderLayout();
  renderAddress();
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
replay.addEventListener("click", () => {
  avoidOpponentOf("");
  startSeeking(seek.rules);
});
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
const avoided = new URLSearchParams(location.search).get("avoid");
if (avoided) avoidOpponentOf(avoided);
if (start.asked) startSeeking(start.rules);
else resumeSeeking(start.rules, wayHere() === "reload" && history.state?.seeking === true);
