// Keeps a seek alive: through a websocket where there can be one, and by polling when there is not.

import { callPlayer } from "./attention.js";
import { clockFace } from "./clock.js";
import { Refusal, request } from "./http.js";
import { noteSeeking } from "./seek-stopped.js";
import { socketFor } from "./socket.js";
import { gettext } from "./translation.js";

const POLL_MS = 2500;

/** @typedef {{rules: string, language: string}} Pool */

/**
 * @typedef {object} Crowd
 * @property {number} others
 * @property {Record<string, number>} others_elsewhere
 * @property {(Pool & {others: number})[]} [other_languages]
 * @property {number} playing
 * @property {{kind: "game" | "invite" | "race", url: string}} [busy]
 * @property {{name: string, avoided: boolean}} [just_met]
 */

/** @typedef {Pool & {days: number, code?: string}} SlowGame It has a code once paired. */

/**
 * @typedef {object} Seek
 * @property {"idle" | "waiting" | "offline" | "held" | "busy" | "paired"} status "held" is a wait
 *   that the server has set, after which the seek starts by itself. "busy" keeps its place.
 * @property {string} rules
 * @property {string} language
 * @property {Crowd | null} crowd
 * @property {Refusal | null} refusal Why it is held or has ended, if the server said no.
 * @property {number} since When the wait began, as `performance.now`.
 * @property {number} until When a hold ends, likewise.
 * @property {string} code The game's, once paired. When idle, that of a match that is under way.
 * @property {SlowGame[]} slowOffers Those that others have left open, and this player could take.
 * @property {SlowGame[]} slowSeeks The player's own: left open, or paired and in need of a word.
 */

/** @type {Seek} */
export const seek = {
  status: "idle",
  rules: "",
  language: "",
  crowd: null,
  refusal: null,
  since: 0,
  until: 0,
  code: "",
  slowOffers: [],
  slowSeeks: [],
};

// A tab that is polling hears nothing from the server, and would undo what another has just done.
const otherTabs = new BroadcastChannel("wordgame:seek");

let render = () => {};
/** The server has just confirmed the seek. A socket can keep one alive, but cannot begin it again. */
let isKnown = false;
let timer = 0;
let isStopping = false;
/** @type {string | undefined} Sent only until the server has it, or it would undo another tab's. */
let avoid;
/** Rises when the replies that are on their way are no longer wanted. */
let round = 0;
/** @type {Promise<unknown>} */
let inFlight = Promise.resolve();

const socket = socketFor({
  path: () => (isKnown ? "/ws/seek" : ""),
  aliveMs: 10_000,
  // A game may be made at any moment, and its minute to begin then runs.
  isUrgent: () => true,
  onFrame(frame) {
    // An error is followed by a close, and the next renewal is refused with the same words.
    if (frame.type !== "seek") return;
    clearTimeout(timer);
    accept(frame);
  },
  onLost() {
    isKnown = false;
    renewIn(Math.random() * POLL_MS);
  },
});

export function isSeeking() {
  return seek.status !== "idle" && seek.status !== "paired";
}

/**
 * @param {Pool} pool Or anything else that has its fields.
 * @returns {Pool}
 */
export function poolOf({ rules, language }) {
  return { rules, language };
}

/** What is left of a hold, or else how long the wait has been, as in "1:05". */
export function timeShown() {
  const now = performance.now();
  if (seek.status === "held") return clockFace(seek.until - now);
  return clockFace(now - seek.since - 500); // To the nearest second.
}

/** @param {Partial<Seek>} change */
function update(change) {
  Object.assign(seek, change);
  noteSeeking(isSeeking() ? `${new URLSearchParams(poolOf(seek))}` : "");
  const body = gettext("You have a minute to choose your word.");
  if (seek.status === "paired") callPlayer(gettext("Opponent found"), { body, tag: seek.code });
  render();
}

/** @param {number} ms */
function renewIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(renew, ms);
}

/** Stops talking to the server. */
function rest() {
  round++;
  isKnown = false;
  socket.close();
  clearTimeout(timer);
}

/**
 * One at a time, so that a renewal cannot overtake a cancellation and start a new seek.
 * @param {string} path
 * @param {object} body
 */
function post(path, body) {
  const reply = inFlight.then(() => request(path, body));
  inFlight = reply.catch(() => {});
  return reply;
}

async function renew() {
  const asked = round;
  try {
    const reply = await post("/api/seek", { ...poolOf(seek), new_guest: false, avoid });
    if (asked !== round) return;
    avoid = undefined;
    accept(reply);
    if (!isSeeking() || socket.isLive()) return;
    renewIn(POLL_MS);
    if (isKnown) return;
    isKnown = true;
    socket.connect();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (asked === round) refused(error);
  }
}

/** @param {number} since From whole seconds, which would make the timer stutter at each poll. */
function keepSteady(since) {
  return Math.abs(since - seek.since) > 2000 ? since : seek.since;
}

/** @param {any} reply */
function slowGamesIn({ slow_offers: slowOffers = [], slow_seeks: slowSeeks = [] }) {
  return { slowOffers, slowSeeks };
}

/** @param {any} reply With no live seek to speak of, the server speaks of a slow one. */
function livePartOf(reply) {
  return reply.days ? { status: "idle" } : reply;
}

/** @param {any} reply Or a frame, which has the same fields but for `waited`. */
function accept(reply) {
  const { status, code, waited, busy } = livePartOf(reply);
  if (reply.rules) Object.assign(seek, slowGamesIn(reply));
  if (status === "waiting") {
    const since = waited === undefined ? seek.since : keepSteady(performance.now() - waited * 1000);
    const pool = poolOf(reply);
    return update({ status: busy ? "busy" : status, ...pool, since, crowd: reply, refusal: null });
  }
  rest();
  if (status === "paired") otherTabs.postMessage({ status, code });
  update(status === "paired" ? { status, code } : { status: "idle", refusal: null });
}

/** @param {Refusal} refusal */
function refused(refusal) {
  rest();
  const wait = refusal.retryAfter * 1000;
  if (refusal.isWorthRetrying || refusal.code === "server_error") {
    renewIn(POLL_MS);
    update({ status: "offline", crowd: null });
  } else if (wait) {
    renewIn(wait);
    update({ status: "held", crowd: null, refusal, until: performance.now() + wait });
  } else update({ status: "idle", refusal });
}

/** @param {string} code The game whose other player is to be passed over, or "" for nobody. */
export function avoidOpponentOf(code) {
  avoid = code;
}

/**
 * Starts a seek, carries on the player's present one, or moves it to another pool.
 * @param {Pool} pool
 */
export function startSeeking(pool) {
  if (!isSeeking()) Object.assign(seek, { status: "waiting", since: performance.now() });
  update({ ...poolOf(pool), crowd: null });
  otherTabs.postMessage(poolOf(pool));
  rest();
  renew();
}

/**
 * Carries on the player's seek, in its own pool, if they have one.
 * @param {Pool} pool
 * @param {boolean} orStart Whether to start one if they have none.
 */
export async function resumeSeeking(pool, orStart) {
  const found = await request("/api/seek").catch(() => ({}));
  const live = livePartOf(found);
  if (live.status === "waiting") {
    accept(found);
    startSeeking(found);
  } else if (orStart) startSeeking(pool);
  else update({ ...poolOf(pool), code: live.code ?? "", ...slowGamesIn(found) });
}

/**
 * Leaves, takes or withdraws a slow game. Whatever comes of it, the live search goes on.
 * @param {string} path
 * @param {object} body
 */
export async function changeSlowSeek(path, body) {
  try {
    return await post(path, body);
  } finally {
    const found = await request("/api/seek").catch(() => null);
    if (found) update(slowGamesIn(found));
  }
}

/** @param {Pool} pool For the search that is going on, or else for the next. */
export function choosePool(pool) {
  if (isSeeking()) startSeeking(pool);
  else update(poolOf(pool));
}

/** It may be too late, and then the status becomes "paired". */
export async function stopSeeking() {
  rest();
  isStopping = true;
  otherTabs.postMessage({ status: "idle" });
  try {
    accept(await post("/api/seek/cancel?live", {}));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    accept({ status: "idle" }); // With nothing to keep it alive, the seek lapses.
  }
  isStopping = false;
}

function catchUp() {
  if (seek.status === "paired") update({});
  // Timers stand still while a device sleeps, so the seek may have lapsed.
  if (!isSeeking() || isStopping || document.hidden) return;
  rest();
  renew();
}

/** @param {() => void} listener Called on each change, and each second for what shows a time. */
export function watchSeek(listener) {
  render = listener;
  setInterval(() => isSeeking() && render(), 1000);
  document.addEventListener("visibilitychange", catchUp);
  addEventListener("online", catchUp);
  addEventListener("pagehide", rest);
  otherTabs.onmessage = ({ data }) => {
    if (!isSeeking()) return;
    if (data.isAsking) return otherTabs.postMessage(poolOf(seek));
    if (data.status) rest();
    // This tab's last renewal may have crossed the other's cancellation, and begun a new seek.
    if (data.status === "idle") post("/api/seek/cancel?live", {}).catch(() => {});
    update(data);
  };
}
