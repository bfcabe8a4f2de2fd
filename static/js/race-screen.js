// The bundle for a race's big screen, which no other page has to load.

import "./lib/base.js";
import { showRace } from "./pages/race-frame.js";
import { renderArrivals, renderRound } from "./screen/lanes.js";
import { renderReveal } from "./screen/reveal.js";

// A browser allows the lock only at https:// or on the server's own computer. It is lost whenever
// the tab is hidden, and a low battery may refuse it.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

showRace((race, before) => {
  if (race.status === "waiting") renderArrivals(race);
  else if (race.status === "playing") renderRound(race, before);
  else renderReveal(race);
});
