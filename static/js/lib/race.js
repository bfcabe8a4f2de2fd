// Keeping up with a race, by its socket or by asking while there is none, and drawing its tables.

import { TICK_MS, clockFace, serverNow, setServerTime } from "./clock.js";
import { all, fill, make, setText } from "./dom.js";
import { Refusal, request } from "./http.js";
import { onOutageChange, outage } from "./outage.js";
import { socketFor } from "./socket.js";
import { load, save } from "./storage.js";
import { gettext, pgettext, placed } from "./translation.js";

/** @import { Race, Racer } from "./race-types" */

const STORAGE_KEY = "race";
const AWAITED_MS = 30 * 60_000;
const URGENT_MS = 30_000;
const GONE = ["not_a_member", "not_found", "not_invited"];
export const OUTCOMES = {
  solved: pgettext("a racer’s result", "Solved"),
  out_of_guesses: pgettext("a racer’s result", "Missed"),
  gave_up: pgettext("a racer’s result", "Gave up"),
  time: pgettext("a racer’s result", "Out of time"),
  stopped: pgettext("a racer’s result", "Unfinished"),
  left: pgettext("a racer’s result", "Left"),
};

// Only the race's own pages have it.
const clock = document.getElementById("race-clock");

/** @type {{race: Race | null, isOffline: boolean}} */
export const following = { race: null, isOffline: false };

/** @type {(before: Race | null) => void} */
let render = () => {};

/** @returns {string | undefined} The race that this browser was last in, for a while after. */
export function awaitedRace() {
  const { code, until } = load(STORAGE_KEY);
  return Date.now() < until ? code : undefined;
}

/**
 * @param {string} code
 * @param {boolean} isLookingBack An old board does not take the place of another race.
 */
function awaitRace(code, isLookingBack) {
  if (isLookingBack && (awaitedRace() ?? code) !== code) return;
  save(STORAGE_KEY, { code, until: Date.now() + AWAITED_MS });
}

/** @param {string} code */
function forgetRace(code) {
  if (load(STORAGE_KEY).code === code) save(STORAGE_KEY, {});
}

/**
 * @param {Race} race
 * @returns {boolean} False for one that seems older than the one in hand.
 */
export function acceptRace(race) {
  const before = following.race;
  // A reply and a frame can pass each other.
  if (before && Date.parse(race.now) < Date.parse(before.now)) return false;
  setServerTime(race.now);
  Object.assign(following, { race, isOffline: false });
  showClock();
  render(before);
  return true;
}

/** @param {boolean} isOffline */
function noteOffline(isOffline) {
  if (following.isOffline === isOffline) return;
  following.isOffline = isOffline;
  render(following.race);
}

/** @param {Race} race */
export function ownRow({ standings, you }) {
  return standings.find(({ id }) => id === you);
}

/** @param {Race} race */
export function hasOpenBoard(race) {
  return race.status === "playing" && ownRow(race)?.done === false;
}

/** @param {Race} race */
export function roundName({ round, list_size: size }) {
  return size && round <= size
    ? gettext("Word %(number)s of %(total)s", { number: round, total: size })
    : gettext("Round %(number)s", { number: round });
}

/** @param {Race} race Whether its list's last word has just been played. */
export function isFinal({ status, round, list_size: size }) {
  return status === "finished" && round === size;
}

function showClock() {
  if (!clock) return;
  const deadline = following.race?.deadline_at;
  const left = deadline ? Date.parse(deadline) - serverNow() : Infinity;
  setText(clock, deadline ? clockFace(left) : "");
  clock.toggleAttribute("data-urgent", left <= URGENT_MS);
}

/**
 * @param {string} code
 * @param {(before: Race | null) => void} onChange Called once `following` has changed.
 * @param {() => void} onGone The player is no longer in the race, or it has been deleted.
 */
export function followRace(code, onChange, onGone) {
  render = onChange;
  let isAsking = false;

  async function ask() {
    if (isAsking) return;
    isAsking = true;
    try {
      acceptRace(await request(`/api/races/${code}`));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // No more is asked after this.
      if (GONE.includes(error.code)) {
        forgetRace(code);
        return onGone();
      }
      noteOffline(true);
    }
    isAsking = false;
  }

  const socket = socketFor({
    path: () => `/ws/races/${code}`,
    aliveMs: 5000,
    // A round is on, or may start at any moment.
    isUrgent: () => Boolean(clock),
    poll: () => document.hidden || ask(),
    pollMs: 2000,
    onFrame(frame) {
      if (frame.type === "error") return;
      // A frame is not sent twice, and one that was slow to read may be newer than it seems.
      if (frame.type === "race" && !acceptRace(frame.race)) ask();
      noteOffline(false);
    },
    onRefused: ask,
  });
  socket.connect();
  onOutageChange(() => outage() && !socket.isLive() && noteOffline(true));
  if (clock) {
    const isABoard = location.pathname.startsWith("/g/");
    const note = () => awaitRace(code, isABoard && following.race?.status !== "playing");
    note();
    addEventListener("pagehide", note);
  }
  setInterval(showClock, TICK_MS);
}

/**
 * @param {Race} race
 * @param {{id: number, nickname: string}} member
 */
export function nameOf(race, { id, nickname }) {
  const name = make("bdi", { translate: "no" }, nickname);
  return id === race.you ? placed(gettext("%(name)s (you)"), { name }) : [name];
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
  const label = neverBegan ? pgettext("a racer’s result", "No guesses") : OUTCOMES[outcome];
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

/** @param {Race} race A host who has only watched is not in last place. */
export function rankedMembers({ members, watcher }) {
  return members.filter(({ id, points }) => points || id !== watcher);
}

/**
 * @param {HTMLElement} body
 * @param {Race} race
 */
export function renderTotals(body, race) {
  const ranked = rankedMembers(race);
  fill(body, JSON.stringify(ranked), () =>
    ranked.map((member) => row(race, member, make("strong", {}, `${member.points}`))),
  );
}

/** @param {Race} race */
export function solvedSoFar({ standings }) {
  const count = standings.filter(({ solved }) => solved).length;
  // Translators: how many of the players have found the word.
  return gettext("%(count)s of %(total)s solved", { count, total: standings.length });
}
