// What a race's page offers to do: go to one's board and, for the host, start and end rounds.

import { complain } from "../complaints.js";
import { all, byId, setText } from "../dom.js";
import { Refusal, request } from "../http.js";
import { settle } from "../settle.js";
import { acceptRace, following, hasOpenBoard } from "./follow.js";

/** @import { Race } from "./types" */

// Too few racers, and too many.
const ABOUT_NUMBERS = ["not_available", "full"];

const controls = byId("race-controls");
const word = byId("own-word", HTMLInputElement);
const watch = byId("watch", HTMLInputElement);
let arrangement = "";
/** @type {number | undefined} How many were here when the host was refused for their number. */
let refusedWith;

function clearError() {
  refusedWith = undefined;
  setText(byId("race-error"), "");
}

/** Nothing of one round's secret is left on a projector for the next. */
function forgetWord() {
  word.value = "";
  byId("show-word", HTMLInputElement).checked = false;
  byId("next-options", HTMLDetailsElement).open = false;
}

/** @param {Race} race */
export function renderControls(race) {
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
  if (before) settle(byId("race"));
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
    complain(byId("race-error"), error);
    if (ABOUT_NUMBERS.includes(error.code)) refusedWith = race?.members.length;
  }
}

export function mountControls() {
  byId("start").addEventListener("click", () => ask("start"));
  byId("end-confirm").addEventListener("click", () => ask("end"));
  byId("next").addEventListener("submit", (event) => {
    event.preventDefault();
    ask("next", { word: word.value.trim() || null, watch: watch.checked });
  });
}
