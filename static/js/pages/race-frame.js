// What a race's page and its big screen share: the heading, the host's controls, and starting up.

import { all, byId, setText } from "../lib/dom.js";
import { showRefusal } from "../lib/errors.js";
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
import { gettext, ngettext } from "../lib/translation.js";

/** @import { Race } from "../lib/race-types" */

// Too few racers, and too many.
const ABOUT_NUMBERS = ["not_available", "full"];

const page = byId("race");
const controls = byId("race-controls");
const wordField = byId("own-word", HTMLInputElement);
const watch = byId("watch", HTMLInputElement);
// Said in every round, for whoever comes late and for a host who sets the next word.
const words = page.dataset.words ? `${page.dataset.words}.` : "";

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
  if (hasWordsToCome(race)) return gettext("Next word");
  return isFinal(race) ? gettext("Play a bonus round") : gettext("Next round");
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
  const time =
    seconds % 60
      ? ngettext("%(count)s second", "%(count)s seconds", seconds)
      : ngettext("%(count)s minute", "%(count)s minutes", seconds / 60);
  const clues = rules === "counts" ? gettext("Count clues") : gettext("Colour clues");
  // Translators: as in "3 minutes a word".
  const each = gettext("%(time)s a word", { time });
  const length = size ? [ngettext("%(count)s word", "%(count)s words", size), each] : [time];
  return sentences(`${[clues, ...length].join(", ")}.`, gettext("The fewest guesses wins."));
}

/** @param {(string | false)[]} parts */
function sentences(...parts) {
  return parts.filter(Boolean).join(" ");
}

/** @param {Race} race */
function roundOver({ round, list_size: total }) {
  return total && round <= total
    ? gettext("Word %(round)s of %(total)s is over", { round, total })
    : gettext("Round %(round)s is over", { round });
}

/**
 * @param {Race} race
 * @returns {[headline: string, detail: string]}
 */
function heading(race) {
  const isHost = race.host === race.you;
  const solved = `${solvedSoFar(race)}.`;
  if (race.status === "playing") return [roundName(race), solved];
  if (race.closed)
    return [gettext("This race is over"), gettext("It takes no more players or rounds.")];
  if (race.status === "waiting") {
    if (document.body.classList.contains("big-screen"))
      return [gettext("Join the race!"), terms(race)];
    return [isHost ? gettext("Your race") : gettext("Waiting for the host to start"), terms(race)];
  }
  if (isFinal(race))
    return [gettext("Final results"), sentences(gettext("That was the last word."), solved)];
  const next = !isHost && gettext("The next round will open by itself.");
  const how = race.ended_early && gettext("The host ended it early.");
  return [roundOver(race), sentences(how, solved, next)];
}

/** @param {Race} race */
function renderFrame(race) {
  const [headline, detail] = heading(race);
  const isLengthNews = race.list_size && race.status === "playing";
  const length = isLengthNews
    ? ngettext("%(count)s letter.", "%(count)s letters.", race.length)
    : "";
  setText(byId("race-headline"), headline);
  setText(
    byId("race-detail"),
    following.isOffline
      ? sentences(`${outageInBrief()}.`, gettext("Trying again…"))
      : sentences(words, length, detail),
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
