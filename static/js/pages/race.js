// A race's page, which is also its big screen: who is here, the host's controls, and the results.

import { all, byId, fill, make, setText } from "../lib/dom.js";
import { showRefusal } from "../lib/errors.js";
import { ordinal, plural } from "../lib/format.js";
import { Refusal, request } from "../lib/http.js";
import { outageInBrief } from "../lib/outage.js";
import {
  acceptRace,
  followRace,
  following,
  hasOpenBoard,
  nameOf,
  renderStandings,
  renderTotals,
  solvedSoFar,
} from "../lib/race.js";
import { mountInvite } from "../lib/share.js";
import { guardTaps } from "../lib/tap-guard.js";

/** @import { Race, Racer } from "../lib/race-types" */

// The most rows that a list may have before it takes one more column.
const MOST_ROWS = [8, 10, 12, 16];
// So that two names are not drawn as if for a stadium.
const FEWEST_ROWS = 6;
/** @type {Record<string, string>} */
const MARKS = { g: "placed", y: "elsewhere", "-": "missing" };
const STEPS = 3;
const MOST_NAMED_ON_A_STEP = { bigScreen: 3, page: 6 };
// Too few racers, and too many.
const ABOUT_NUMBERS = ["not_available", "full"];

const isBigScreen = document.body.classList.contains("big-screen");

const page = byId("race");
const controls = byId("race-controls");
const wordField = byId("own-word", HTMLInputElement);
const watch = byId("watch", HTMLInputElement);
// Said in every round, for whoever comes late and for a host who sets the next word.
const words = page.dataset.words ? `${page.dataset.words}. ` : "";

let arrangement = "";
/** @type {number | undefined} How many were here when the host was refused for their number. */
let refusedWith;

/** A browser allows it only at https:// or on the server's own computer. */
function keepScreenAwake() {
  // The lock is lost whenever the tab is hidden, and a low battery may refuse it.
  const hold = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", hold);
  hold();
}

/** Nobody scrolls the big screen, so it shares its space out among however many are racing. */
function fitScreen() {
  const lists = all("#arrivals, .standings tbody");
  const isCrowd = lists.some((list) => list.childElementCount > MOST_ROWS[0]);
  page.toggleAttribute("data-crowd", isCrowd);
  for (const list of lists) {
    const count = list.childElementCount;
    const fitting = MOST_ROWS.findIndex((rows, before) => count <= rows * (before + 1));
    const columns = fitting < 0 ? MOST_ROWS.length : fitting + 1;
    list.style.setProperty("--columns", `${columns}`);
    list.style.setProperty("--rows", `${Math.max(FEWEST_ROWS, Math.ceil(count / columns))}`);
  }
}

/**
 * @param {string} word
 * @param {string[]} marks
 */
function tiles(word, marks) {
  return [...word].map((letter, at) =>
    make("span", { class: "tile", lang: start.language, "data-mark": marks[at] ?? "" }, letter),
  );
}

/**
 * @param {{word: string, clue: number | string}} guess
 * @param {boolean} isTheWord
 */
function guessRow({ word, clue }, isTheWord) {
  const isCount = typeof clue === "number";
  const marks = isCount
    ? Array(word.length).fill(isTheWord ? "placed" : "")
    : [...clue].map((c) => MARKS[c]);
  const label = `${word.toUpperCase()}: ${isCount ? `${clue} in common` : marks.join(", ")}`;
  const row = make(
    "span",
    { class: "row", role: "img", "aria-label": label },
    ...tiles(word, marks),
  );
  if (isCount) row.append(make("span", { class: "clue", "data-count": `${clue}` }, `${clue}`));
  return make("li", {}, row);
}

/**
 * @param {Race} race
 * @param {Racer} racer
 */
function board(race, racer) {
  const made = plural(racer.guesses, "guess", "guesses");
  const rows = (racer.board ?? []).map((guess) => guessRow(guess, guess.word === race.word));
  const unsolved = racer.guesses ? `Not solved after ${made}` : "No guesses";
  return make(
    "section",
    { class: "card" },
    make("h2", {}, ...nameOf(race, racer)),
    make("p", {}, racer.place ? `${ordinal(racer.place)}, in ${made}` : unsolved),
    make("ol", { translate: "no" }, ...rows),
  );
}

/**
 * @param {Race} race
 * @param {number} place
 */
function step(race, place) {
  const sharing = race.standings.filter((racer) => racer.place === place);
  if (!sharing.length) return [];
  const names = sharing
    .slice(0, MOST_NAMED_ON_A_STEP[isBigScreen ? "bigScreen" : "page"])
    .map((racer) => make("span", {}, ...nameOf(race, racer)));
  const unnamed = sharing.length - names.length;
  if (unnamed) names.push(make("span", {}, `and ${unnamed} more`));
  const made = plural(sharing[0].guesses, "guess", "guesses");
  const block = make("span", { class: "step" }, make("strong", {}, ordinal(place)), ` ${made}`);
  return [make("li", { "data-place": `${place}` }, ...names, block)];
}

/** @param {Race} race */
function renderResults(race) {
  const { word, spelling, definition, definition_source: source } = race;
  if (!word || !spelling) return;
  const key = JSON.stringify([word, race.standings]);
  // A letter such as ß takes two tiles, so that spelling goes under them.
  const fitsTiles = spelling.length === word.length;
  const marks = Array(word.length).fill("placed");
  fill(byId("race-word"), word, () => tiles(fitsTiles ? spelling : word, marks));
  byId("race-word").ariaLabel = `The word was ${spelling.toUpperCase()}`;
  setText(byId("race-spelling"), fitsTiles ? "" : spelling);
  setText(byId("race-meaning"), definition ? `${definition} · ${source}` : "");
  fill(byId("podium"), key, () =>
    Array.from({ length: STEPS }, (_, at) => step(race, at + 1)).flat(),
  );
  fill(byId("boards"), key, () => race.standings.map((racer) => board(race, racer)));
}

function clearError() {
  refusedWith = undefined;
  setText(byId("race-error"), "");
}

/** Nothing of one round's secret is left on a projector for the next. */
function forgetWord() {
  wordField.value = "";
  byId("show-word", HTMLInputElement).checked = false;
  byId("next-options", HTMLDetailsElement).open = false;
}

/** @param {Race} race */
function renderControls(race) {
  const isHost = race.host === race.you && !race.closed;
  const offered = {
    "to-board": hasOpenBoard(race),
    start: isHost && race.status === "waiting",
    end: isHost && race.status === "playing",
    next: isHost && race.status === "finished",
    another: race.closed,
  };
  if (race.game) byId("to-board", HTMLAnchorElement).href = `/g/${race.game}`;
  if (refusedWith && refusedWith !== race.members.length) clearError();
  const before = arrangement;
  arrangement = JSON.stringify([offered, race.round]);
  if (arrangement === before) return;
  if (controls.contains(document.activeElement)) byId("race-headline").focus();
  for (const [id, isOffered] of Object.entries(offered)) byId(id).hidden = !isOffered;
  clearError();
  forgetWord();
  watch.checked = race.watcher === race.you;
  for (const dialog of all("#confirm-end, #boards-dialog")) {
    if (dialog instanceof HTMLDialogElement) dialog.close();
  }
  if (before) guardTaps(page);
}

/**
 * @param {string} action
 * @param {object} [details]
 */
async function ask(action, details) {
  const { race } = following;
  clearError();
  try {
    acceptRace(
      await request(`/api/races/${race?.code}/${action}`, { round: race?.round, ...details }),
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showRefusal(byId("race-error"), error);
    if (ABOUT_NUMBERS.includes(error.code)) refusedWith = race?.members.length;
  }
}

function mountControls() {
  byId("start").addEventListener("click", () => ask("start"));
  byId("end-confirm").addEventListener("click", () => ask("end"));
  byId("next").addEventListener("submit", (event) => {
    event.preventDefault();
    ask("next", { word: wordField.value.trim() || null, watch: watch.checked });
  });
}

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
  setText(byId("race-detail"), isOffline ? `${outageInBrief()}. Trying again…` : words + detail);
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
document.body.style.setProperty("--length", `${start.length}`);
mountControls();
mountInvite();
if (isBigScreen) keepScreenAwake();
followRace(start.code, render, () => location.replace(`/race/${start.code}`));
acceptRace(start);
