// A race's tables.

import { all, fill, make } from "../dom.js";

/** @import { Race, Racer } from "./types" */

const OUTCOMES = {
  solved: "Solved",
  out_of_guesses: "Missed",
  gave_up: "Gave up",
  time: "Out of time",
  stopped: "Unfinished",
  left: "Left",
};

/**
 * @param {Race} race
 * @param {{id: number, nickname: string}} member
 */
export function nameOf(race, { id, nickname }) {
  return [make("bdi", { translate: "no" }, nickname), id === race.you ? " (you)" : ""];
}

/**
 * @param {Race} race
 * @param {{id: number, nickname: string, place: number | null}} member
 * @param {(Node | string)[]} figure
 */
function row(race, member, ...figure) {
  return make(
    "tr",
    member.id === race.you ? { class: "own" } : {},
    make("td", {}, `${member.place ?? ""}`),
    make("th", { scope: "row" }, ...nameOf(race, member)),
    make("td", {}, ...figure),
  );
}

/** @param {Racer} racer */
function progress({ solved, outcome, guesses }) {
  const count = make("strong", {}, `${guesses}`);
  if (!outcome) return [count];
  const neverBegan = !guesses && (outcome === "time" || outcome === "stopped");
  const label = neverBegan ? "No guesses" : OUTCOMES[outcome];
  const pill = make("span", { class: solved ? "pill won" : "pill" }, label);
  return guesses ? [pill, " ", count] : [pill];
}

/** @param {Race} race */
export function renderStandings(race) {
  for (const body of all("[data-standings] tbody")) {
    fill(body, JSON.stringify(race.standings), () =>
      race.standings.map((racer) => row(race, racer, ...progress(racer))),
    );
  }
}

/**
 * @param {HTMLElement} body
 * @param {Race} race
 */
export function renderTotals(body, race) {
  // A host who has only watched is not in last place.
  const ranked = race.members.filter(({ id, points }) => points || id !== race.watcher);
  fill(body, JSON.stringify(ranked), () =>
    ranked.map((member) => row(race, member, make("strong", {}, `${member.points}`))),
  );
}

/** @param {Race} race */
export function solvedSoFar({ standings }) {
  return `${standings.filter(({ solved }) => solved).length} of ${standings.length} solved`;
}
