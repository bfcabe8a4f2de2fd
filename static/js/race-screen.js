// The bundle for a race's big screen, which no other page has to load.

import "./lib/base.js";
import { showRace } from "./pages/race-frame.js";
import { renderArrivals, renderRound } from "./screen/lanes.js";
import { renderReveal } from "./screen/reveal.js";

/** @type {WakeLockSentinel | undefined} */
let lock;

/** A browser allows the lock only at https:// or on the server's own computer. */
async function stayAwake() {
  if (document.hidden || lock?.released === false) return;
  lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
}

// It is lost whenever the tab is hidden, and Safari grants the first only after a press.
for (const type of ["visibilitychange", "click"]) document.addEventListener(type, stayAwake);
stayAwake();

showRace((race, before) => {
  if (race.status === "waiting") renderArrivals(race);
  else if (race.status === "playing") renderRound(race, before);
  else renderReveal(race);
});
