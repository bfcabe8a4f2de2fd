// Keeping up with a race: by its socket, or by asking while there is none.

import { clockFace, TICK_MS } from "../clock-face.js";
import { serverNow, setServerTime } from "../clock.js";
import { setText } from "../dom.js";
import { Refusal, request } from "../http.js";
import { socketFor } from "../listen.js";
import { awaitRace, forgetRace } from "./awaiting.js";

/** @import { Race } from "./types" */

const POLL_MS = 2000;
// The server says something every 5 seconds.
const QUIET_MS = 7000;
const URGENT_MS = 30_000;
const GONE = ["not_a_member", "not_found"];

// Only the race's own pages have it.
const clock = document.getElementById("race-clock");

/** @type {{race: Race | null, isOffline: boolean}} */
export const following = { race: null, isOffline: false };

/** @type {(before: Race | null) => void} */
let render = () => {};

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
  let heardAt = performance.now();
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

  const socket = socketFor(`/ws/races/${code}`, {
    silenceMs: 2 * QUIET_MS,
    firstWaitMs: 1500,
    onFrame(frame) {
      heardAt = performance.now();
      // A frame is not sent twice, and one that was slow to read may be newer than it seems.
      if (frame.type === "race" && !acceptRace(frame.race)) ask();
      noteOffline(false);
    },
    onRefused: ask,
  });
  socket.connect();
  if (clock) {
    const isABoard = location.pathname.startsWith("/g/");
    const note = () => awaitRace(code, isABoard && following.race?.status !== "playing");
    note();
    addEventListener("pagehide", note);
  }
  setInterval(() => {
    const isLive = socket.isOpen() && performance.now() - heardAt < QUIET_MS;
    if (!isLive && !document.hidden) ask();
  }, POLL_MS);
  setInterval(showClock, TICK_MS);
}
