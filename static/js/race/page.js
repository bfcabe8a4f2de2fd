// A race's page, which is also its big screen.

import { all, byId, fill, make, plural, setText } from "../dom.js";
import { mountInvite } from "../groups/invite.js";
import { outageInBrief } from "../reach.js";
import { keepScreenAwake } from "../wake-lock.js";
import { mountControls, renderControls } from "./controls.js";
import { acceptRace, following, followRace, hasOpenBoard } from "./follow.js";
import { renderResults } from "./results.js";
import { fitScreen, isBigScreen } from "./screen.js";
import { nameOf, renderStandings, renderTotals, solvedSoFar } from "./standings.js";

/** @import { Race } from "./types" */

const page = byId("race");

/** @param {Race} race */
function terms({ rules, seconds }) {
  const time = seconds % 60 ? plural(seconds, "second") : plural(seconds / 60, "minute");
  return `${rules === "counts" ? "Count" : "Colour"} clues, ${time}. The fewest guesses wins.`;
}

/**
 * @param {Race} race
 * @returns {[headline: string, detail: string]}
 */
function heading(race) {
  const isHost = race.host === race.you;
  if (race.status === "playing") return [`Round ${race.round}`, `${solvedSoFar(race)}.`];
  if (race.closed) return ["This race is over", "It takes no more players or rounds."];
  if (race.status === "waiting") {
    return [isHost ? "Your race" : "Waiting for the host to start", terms(race)];
  }
  const next = isHost ? "" : " The next round will open by itself.";
  const how = race.ended_early ? "The host ended it early. " : "";
  return [`Round ${race.round} is over`, `${how}${solvedSoFar(race)}.${next}`];
}

/** @param {Race} race */
function renderArrivals(race) {
  setText(byId("arrivals-title"), `${plural(race.standings.length, "player")} here`);
  fill(byId("arrivals"), JSON.stringify(race.standings), () =>
    race.standings.map((racer) => make("li", {}, ...nameOf(race, racer))),
  );
}

/** @param {Race | null} before */
function render(before) {
  const { race, isOffline } = following;
  if (!race) return;
  const isJustDealt = before && before.game !== race.game && hasOpenBoard(race);
  if (isJustDealt && !isBigScreen) location.assign(`/g/${race.game}`);
  const [headline, detail] = heading(race);
  setText(byId("race-headline"), headline);
  setText(byId("race-detail"), isOffline ? `${outageInBrief()}. Trying again…` : detail);
  page.dataset.status = race.status;
  for (const part of all("[data-when]")) part.hidden = !part.dataset.when?.includes(race.status);
  byId("totals").hidden = race.round === 1 && race.status !== "finished";
  byId("inviting").hidden = race.closed;
  renderControls(race);
  renderArrivals(race);
  renderStandings(race);
  renderTotals(all("#totals tbody")[0], race);
  renderResults(race);
  if (isBigScreen) fitScreen();
  page.hidden = false;
}

/** @type {Race} */
const start = JSON.parse(byId("race-start").textContent ?? "");
mountControls();
mountInvite();
if (isBigScreen) keepScreenAwake();
followRace(start.code, render, () => location.replace(`/race/${start.code}`));
acceptRace(start);
