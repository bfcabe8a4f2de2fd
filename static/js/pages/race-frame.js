// What a race's page and its big screen share: the heading, the host's controls, and starting up.

import { all, byId, setText } from "../lib/dom.js";
import { showRefusal } from "../lib/errors.js";
import { plural } from "../lib/format.js";
import { Refusal, request } from "../lib/http.js";
import { outageInBrief } from "../lib/outage.js";
import {
  acceptRace,
  followRace,
  following,
  hasOpenBoard,
  isFinal,
  roundName,
  solvedSoFar,
} from "../lib/race.js";
import { guardTaps } from "../lib/tap-guard.js";

/** @import { Race } from "../lib/race-types" */

// Too few racers, and too many.
const ABOUT_NUMBERS = ["not_available", "full"];

const page = byId("race");
const controls = byId("race-controls");
const wordField = byId("own-word", HTMLInputElement);
const watch = byId("watch", HTMLInputElement);
// Said in every round, for whoever comes late and for a host who sets the next word.
const words = page.dataset.words ? `${page.dataset.words}. ` : "";

let arrangement = "";
/** @type {number | undefined} How many were here when the host was refused for their number. */
let refusedWith;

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
function hasWordsToCome(race) {
  return race.round < (race.list_size ?? 0);
}

/** @param {Race} race */
function nextStep(race) {
  if (hasWordsToCome(race)) return "Next word";
  return isFinal(race) ? "Play a bonus round" : "Next round";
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
  arrangement = JSON.stringify([offered, race.round, race.list_size]);
  if (arrangement === before) return;
  if (controls.contains(document.activeElement)) byId("race-headline").focus();
  for (const [id, isOffered] of Object.entries(offered)) byId(id).hidden = !isOffered;
  clearError();
  forgetWord();
  watch.checked = race.watcher === race.you;
  // The list decides the word, and who watches.
  byId("next-options").hidden = hasWordsToCome(race);
  setText(byId("next-round"), nextStep(race));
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
    const options = { word: wordField.value.trim() || null, watch: watch.checked };
    ask("next", byId("next-options").hidden ? {} : options);
  });
}

/** @param {Race} race */
function terms({ rules, seconds, list_size: size }) {
  const time = seconds % 60 ? plural(seconds, "second") : plural(seconds / 60, "minute");
  const clues = `${rules === "counts" ? "Count" : "Colour"} clues`;
  const length = size ? `${plural(size, "word")}, ${time} a word` : time;
  return `${clues}, ${length}. The fewest guesses wins.`;
}

/**
 * @param {Race} race
 * @returns {[headline: string, detail: string]}
 */
function heading(race) {
  const isHost = race.host === race.you;
  if (race.status === "playing") return [roundName(race), `${solvedSoFar(race)}.`];
  if (race.closed) return ["This race is over", "It takes no more players or rounds."];
  if (race.status === "waiting") {
    if (document.body.classList.contains("big-screen")) return ["Join the race!", terms(race)];
    return [isHost ? "Your race" : "Waiting for the host to start", terms(race)];
  }
  if (isFinal(race)) return ["Final results", `That was the last word. ${solvedSoFar(race)}.`];
  const next = isHost ? "" : " The next round will open by itself.";
  const how = race.ended_early ? "The host ended it early. " : "";
  return [`${roundName(race)} is over`, `${how}${solvedSoFar(race)}.${next}`];
}

/** @param {Race} race */
function renderFrame(race) {
  const [headline, detail] = heading(race);
  const isLengthNews = race.list_size && race.status === "playing";
  const about = isLengthNews ? `${words}${race.length} letters. ` : words;
  setText(byId("race-headline"), headline);
  setText(
    byId("race-detail"),
    following.isOffline ? `${outageInBrief()}. Trying again…` : about + detail,
  );
  for (const hint of all(".race-hint")) {
    hint.hidden = !race.hint;
    setText(all("bdi", hint)[0], race.hint);
  }
  page.dataset.status = race.status;
  document.body.style.setProperty("--length", `${race.length}`);
  for (const part of all("[data-when]")) part.hidden = !part.dataset.when?.includes(race.status);
  byId("inviting").hidden = race.closed;
  byId("to-results").hidden = race.host !== race.you || (race.round === 1 && !race.word);
  renderControls(race);
  page.hidden = false;
}

/** @param {(race: Race, before: Race | null) => void} render Draws the rest of the page. */
export function showRace(render) {
  /** @param {Race | null} before */
  function onChange(before) {
    if (!following.race) return;
    renderFrame(following.race);
    render(following.race, before);
  }

  /** @type {Race} */
  const start = JSON.parse(byId("race-start").textContent ?? "");
  mountControls();
  followRace(start.code, onChange, () => location.replace(`/race/${start.code}`));
  acceptRace(start);
}
