// What a race's page offers to do: go to one's board and, for the host, start and end rounds.

import { byId, setText } from "../dom.js";
import { Refusal, request } from "../http.js";
import { settle } from "../settle.js";
import { acceptRace, following, hasOpenBoard } from "./follow.js";

/** @import { Race } from "./types" */

const controls = byId("race-controls");
const word = byId("own-word", HTMLInputElement);
const watch = byId("watch", HTMLInputElement);
const confirmEnd = byId("confirm-end", HTMLDialogElement);
let arrangement = "";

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
  const before = arrangement;
  arrangement = JSON.stringify([offered, race.round]);
  if (arrangement === before) return;
  if (controls.contains(document.activeElement)) byId("race-headline").focus();
  for (const [id, isOffered] of Object.entries(offered)) byId(id).hidden = !isOffered;
  setText(byId("race-error"), "");
  watch.checked = race.watcher === race.you;
  confirmEnd.close();
  if (before) settle(byId("race"));
}

/**
 * @param {string} action
 * @param {object} [details]
 * @returns {Promise<boolean>} Whether it was done.
 */
async function ask(action, details) {
  const { race } = following;
  setText(byId("race-error"), "");
  try {
    acceptRace(
      await request(`/api/races/${race?.code}/${action}`, { round: race?.round, ...details }),
    );
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(byId("race-error"), error.message);
    return false;
  }
}

export function mountControls() {
  byId("start").addEventListener("click", () => ask("start"));
  byId("end-confirm").addEventListener("click", () => ask("end"));
  byId("next").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await ask("next", { word: word.value.trim() || null, watch: watch.checked })) {
      word.value = "";
    }
  });
}
