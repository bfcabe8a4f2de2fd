// A game's line to the server: commands and views go by its socket, and by HTTP while there is none.
// benchmarks/load/pages.py copies these rules, so change both together.

import { setServerTime } from "../lib/clock.js";
import { NO_ANSWER, Refusal, request } from "../lib/http.js";
import { onReturn } from "../lib/navigation.js";
import { onOutageChange, outage } from "../lib/outage.js";
import { socketFor } from "../lib/socket.js";
import { isOpen, isRemote, isTimeRunning, minutesUntil, state, update } from "./state.js";

/** @import { Command, View } from "./types" */

const TICK_MS = 2500;
const ALIVE_MS = 8000;
const ANSWER_MS = 5000;
const RETRY_WAITS_MS = [500, 1500];
const TRIES_IN_A_RESTART = 30;
// A restarted server meets every page at once, and a request sent again would lengthen its queue.
const SLOW_REPLY_MS = 30_000;
const SHUT_OUT = [
  "not_found",
  "not_seated",
  "room_full",
  "expired",
  "cancelled",
  "sign_in_needed",
  "not_invited",
];
// The server ends a game within this long of its deadline, and says so unasked.
const PATIENCE_MS = 2500;

const path = `/api/games/${state.code}`;

/** @type {Record<string, (frame: any) => void>} */
const listeners = {};
/** @type {Map<number, {resolve: (frame: any) => void, reject: (error: Refusal) => void}>} */
const awaited = new Map();
let lastId = 0;
let askedAt = -Infinity;
let toldHidden = false;
let refreshing = false;
let heldAtOpening = 0;

const socket = socketFor({
  path: socketPath,
  aliveMs: ALIVE_MS,
  isUrgent,
  poll: () => isFollowed() && poll(),
  pollMs: TICK_MS,
  pings: true,
  onFrame: hear,
  onLimit: (message) => update({ message }),
  onLost() {
    for (const asker of awaited.values()) asker.reject(new Refusal(NO_ANSWER));
    awaited.clear();
    update({ connection: "connecting" });
  },
});

/**
 * @param {string} type A frame's type. Views that come over HTTP are "state" frames too, and
 *   each is followed by "fetched", since a frame of any other type may have been missed.
 * @param {(frame: any) => void} listener
 */
export function onFrame(type, listener) {
  listeners[type] = listener;
}

/**
 * Sends a command until it is answered or plainly cannot be. The server makes a repeat harmless.
 * @param {Command} command
 * @returns {Promise<View>}
 */
export async function send(command) {
  for (let tries = 0; ; tries++) {
    try {
      return await sendOnce(command);
    } catch (error) {
      const isRestart = socket.isReturning() && outage() === "down" && tries < TRIES_IN_A_RESTART;
      const wait = RETRY_WAITS_MS[tries] ?? (isRestart ? TICK_MS : 0);
      if (!(wait && error instanceof Refusal && error.isWorthRetrying)) throw error;
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
}

/**
 * @param {Command} command
 * @returns {Promise<View>}
 */
export async function sendOnce(command) {
  if (state.connection === "live") return (await ask(command)).view;
  if (!state.view) await request("/api/players", {});
  const view = await overHttp(`${path}/commands`, command);
  socket.connect();
  return view;
}

/**
 * @param {string} address
 * @param {Command} [command]
 * @returns {Promise<View>}
 */
async function overHttp(address, command) {
  const held = state.view?.version ?? 0;
  try {
    // With time running, a request that has gone to a frozen server must soon be sent again.
    const ms = isUrgent() ? ANSWER_MS : socket.isReturning() && SLOW_REPLY_MS;
    const view = await request(address, command, ms ? { signal: AbortSignal.timeout(ms) } : {});
    reloadIfRestored(view, held);
    if (state.connection !== "live") state.connection = "polling";
    // The socket has not seen this change, and so would not report one back again.
    else if (view.opponent?.present !== state.view?.opponent?.present) setTimeout(poll, ALIVE_MS);
    listeners.state({ view });
    listeners.fetched?.(null);
    return view;
  } catch (error) {
    // There is no seat for this browser, and the server's own page says why.
    const seatless = !command || !state.view;
    if (seatless && error instanceof Refusal && SHUT_OUT.includes(error.code)) location.reload();
    if (error instanceof Refusal && error.isWorthRetrying) followOutage();
    throw error;
  }
}

/**
 * A reply and a frame can pass each other, but each is read from the database after it was asked
 * for. So only the restoring of a backup makes a view older than the one that was held by then.
 * @param {View} view
 * @param {number} held The version when the request was sent, or the socket opened.
 */
function reloadIfRestored({ code, version }, held) {
  if (code === state.code && version < held) location.reload();
}

/** While a socket is live, one lost request is no outage. */
function followOutage() {
  if (state.connection === "live") return;
  if (outage()) {
    const stoppedAt = outage() === "down" ? (state.stoppedAt ?? performance.now()) : undefined;
    update({ connection: "offline", stoppedAt });
  } else if (!state.view) {
    // For a player, it is the next view that ends it.
    update({ connection: "connecting" });
  }
}

function isFollowed() {
  return state.view && isRemote() && minutesUntil(state.view.expires_at) >= 0;
}

/** Time is running, or the opponent can start it. */
function isUrgent() {
  const { view } = state;
  return isTimeRunning() || Boolean(view?.time_control && view.opponent && isOpen(view));
}

function isUnseen() {
  return document.hidden || Boolean(state.idle);
}

/** @param {Record<string, string>} [options] */
function query(options) {
  const parameters = new URLSearchParams(options);
  // So that no clock starts against someone who has not seen the game begin.
  if (isUnseen()) parameters.set("hidden", "");
  // With no socket, only this tells the server that no alert is needed.
  else if (!options && isRemote() && state.connection !== "live") parameters.set("polling", "");
  return `${parameters}` && `?${parameters}`;
}

function socketPath() {
  if (!isFollowed()) return "";
  toldHidden = isUnseen();
  heldAtOpening = state.view?.version ?? 0;
  return `/ws/games/${state.code}${query({ watch: "", chat_since: state.chat?.cursor ?? "" })}`;
}

function poll() {
  if (!refreshing) refresh();
}

export async function refresh() {
  if (!state.view) return;
  refreshing = true;
  try {
    await overHttp(path + query());
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  } finally {
    refreshing = false;
  }
}

/**
 * @param {Command} command
 * @returns {Promise<any>} The frame that answers it.
 */
function ask(command) {
  const id = ++lastId;
  toldHidden = "hidden" in command && Boolean(command.hidden);
  socket.send({ ...command, id });
  // A socket can die without ever saying so.
  setTimeout(() => awaited.has(id) && socket.hangUp(), ANSWER_MS);
  return new Promise((resolve, reject) => awaited.set(id, { resolve, reject }));
}

/** Says whether the player is looking. With no answer, the socket is given up. */
function ping() {
  if (state.connection === "live") ask({ type: "ping", hidden: isUnseen() }).catch(() => {});
}

/** @param {any} frame */
function hear(frame) {
  const before = state.view?.status;
  if (frame.now) setServerTime(frame.now);
  if (frame.type === "state") {
    state.connection = "live";
    reloadIfRestored(frame.view, heldAtOpening);
  }
  listeners[frame.type]?.(frame);
  const asker = awaited.get(frame.reply_to);
  awaited.delete(frame.reply_to);
  if (frame.error) asker?.reject(new Refusal(frame.error));
  else asker?.resolve(frame);
  // Tells the server that this player has seen the game begin.
  if (state.view?.status === before) return;
  if (state.view?.status === "playing") ping();
  // And this, that they have seen it end.
  else if (!asker) refresh();
}

/** @param {View} view The server pushes a change of deadline, but not the moment that one passes. */
function isPastADeadline(view) {
  const waitingToClaim = !view.your_turn && !view.can.includes("claim");
  return (
    minutesUntil(view.expires_at) < 0 ||
    (waitingToClaim && minutesUntil(view.claimable_at) < 0) ||
    (!view.can.includes("cancel") && minutesUntil(view.cancellable_at) < 0)
  );
}

function tick() {
  const { view } = state;
  if (!view || (!isOpen(view) && minutesUntil(view.expires_at) < 0)) return;

  const mustArrive = view.status === "playing" && !view.you.arrived && !isUnseen();
  if (toldHidden !== isUnseen() || mustArrive) ping();
  // A game with no socket has no other way to learn that an outage is over.
  if ((state.connection === "offline" && !isRemote()) || isPastADeadline(view)) poll();
  update();
}

function catchUp() {
  ping(); // On hiding too, since alerts go only to a player who is not looking.
  if (!document.hidden) refresh();
}

export function startConnection() {
  socket.connect();
  onOutageChange(followOutage);
  setInterval(tick, TICK_MS);
  document.addEventListener("visibilitychange", catchUp);
  addEventListener("online", catchUp);
  // With no socket, nothing tells this board of moves made on another device.
  onReturn(() => state.connection === "live" || poll());
}

/** Fetches the view, unless that was done a moment ago. Safe to call at every tick. */
export function askAgain() {
  if (performance.now() - askedAt < PATIENCE_MS) return;
  askedAt = performance.now();
  refresh();
}

/** @param {number} ms Left until a deadline. Only the server can say that it was missed. */
export function askIfOverdue(ms) {
  if (ms < -PATIENCE_MS) askAgain();
}
