// The line to the server: a websocket where there can be one, and HTTP whenever there is not.
// benchmarks/load/pages.py copies these rules, so change both together.

import { setServerTime } from "../lib/clock.js";
import { NO_ANSWER, Refusal, request, socketAddress } from "../lib/http.js";
import { onReturn } from "../lib/navigation.js";
import { noteAnswer, noteClosing, onOutageChange, outage } from "../lib/outage.js";
import { QUEUE_MS } from "../lib/socket.js";
import { isRemote, minutesUntil, state, update } from "./state.js";

/** @import { Command, View } from "./types" */

const TICK_MS = 2500;
// The server says something every 8 seconds, so a page has nothing to ask unless that stops.
const SILENCE_MS = 10_000;
const ANSWER_MS = 5000;
const RETRY_WAITS_MS = [500, 1500];
// A restarted server meets every page at once. It may be this slow to start, or to answer each.
const RESTART_MS = 90_000;
// Meanwhile a request is given this long, since sending it again would only lengthen the queue.
const SLOW_REPLY_MS = 30_000;
// Even the first wait is drawn from a wide range, unless a clock may be running.
const BACKOFF_MS = { least: 250, first: 4000, most: 15_000, restart: 6000, timed: 2500 };
// While a socket is slow to open, the opponent's move could start this player's clock unseen.
const TIMED_POLL_MS = { usual: 10_000, restart: 30_000 };
const SHUT_OUT = ["not_found", "not_seated", "room_full", "expired", "cancelled", "sign_in_needed"];
// The server ends a game within this long of its deadline, and says so unasked.
const PATIENCE_MS = 2500;

const path = `/api/games/${state.code}`;

/** @type {Record<string, (frame: any) => void>} */
const listeners = {};
/** @type {Map<number, {resolve: (frame: any) => void, reject: (error: Refusal) => void}>} */
const awaited = new Map();
/** @type {WebSocket | null} */
let socket = null;
let lastId = 0;
let failures = 0;
let connectAt = 0;
let heardAt = 0;
let fetchedAt = 0;
let pingedAt = -Infinity;
let toldHidden = false;
// A socket has worked, and none has fallen silent since. So one that closes points to a restart,
// and ten thousand pages that polled meanwhile would keep the server from letting them back in.
let trustsSockets = false;
let serverBackBy = 0;
let isQueued = false;
let refreshing = false;

let askedAt = -Infinity;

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
      const wait = RETRY_WAITS_MS[tries] ?? (isRestarting() ? TICK_MS : 0);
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
  if (!socket && !failures) connect();
  return view;
}

/**
 * @param {string} address
 * @param {Command} [command]
 * @returns {Promise<View>}
 */
async function overHttp(address, command) {
  try {
    const patience = isRestarting() ? { signal: AbortSignal.timeout(SLOW_REPLY_MS) } : {};
    const view = await request(address, command, patience);
    if (state.connection !== "live") state.connection = "polling";
    // The socket has not seen this change, and so would not report one back again.
    else if (view.opponent?.present !== state.view?.opponent?.present) setTimeout(ping, SILENCE_MS);
    listeners.state({ view });
    listeners.fetched?.(null);
    return view;
  } catch (error) {
    // There is no seat for this browser, and the server's own page says why.
    const seatless = !command || !state.view;
    if (seatless && error instanceof Refusal && SHUT_OUT.includes(error.code)) location.reload();
    const lost = error instanceof Refusal && error.isWorthRetrying;
    if (lost) followOutage();
    throw error;
  }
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

function isRestarting() {
  return isQueued || performance.now() < serverBackBy;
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

export async function refresh() {
  if (!state.view) return;
  refreshing = true;
  fetchedAt = performance.now();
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
  socket?.send(JSON.stringify({ ...command, id }));
  // A socket can die without ever saying so.
  setTimeout(() => awaited.has(id) && hangUp(), ANSWER_MS);
  return new Promise((resolve, reject) => awaited.set(id, { resolve, reject }));
}

async function ping() {
  if (state.connection !== "live") return;
  pingedAt = performance.now();
  const pong = await ask({ type: "ping", hidden: isUnseen() }).catch(() => null);
  if (!pong || !state.view) return;
  const { version, opponent } = state.view;
  if (pong.version > version || (opponent && opponent.present !== pong.opponent_present)) {
    await refresh();
  }
}

function connect() {
  if (socket || !state.view || !isRemote() || minutesUntil(state.view.expires_at) < 0) return;
  const options = query({ watch: "", chat_since: state.chat?.cursor ?? "" });
  toldHidden = isUnseen();
  try {
    socket = new WebSocket(socketAddress(`/ws/games/${state.code}${options}`));
  } catch {
    hangUp();
    return;
  }
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  socket.onclose = ({ code }) => onClose(code);
  socket.onopen = () => {
    heardAt = performance.now();
    if (state.connection === "offline" && trustsSockets) update({ connection: "connecting" });
  };
  heardAt = performance.now();
}

/** @param {number} code 4000 plus an HTTP status, where the server gave a reason. */
function onClose(code) {
  const wasLive = state.connection === "live";
  if (code >= 4400 && code < 4500) return hangUp();
  if (noteClosing(code) && wasLive) serverBackBy = performance.now() + RESTART_MS;
  dropSocket();
  // A new socket has failed too, so see whether HTTP works. In a restart that seldom helps.
  const isWorthTrying = !isRestarting() || failures % 4 === 0;
  if (!wasLive && trustsSockets && isWorthTrying && !refreshing) refresh();
}

/** @param {any} frame */
function hear(frame) {
  const before = state.view?.status;
  heardAt = performance.now();
  noteAnswer(frame);
  if (frame.now) setServerTime(frame.now);
  isQueued = frame.type === "queued";
  if (frame.type === "state") {
    failures = 0;
    trustsSockets = true;
    state.connection = "live";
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

function hangUp() {
  trustsSockets = false;
  dropSocket();
  refresh();
}

function dropSocket() {
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }
  isQueued = false;
  for (const asker of awaited.values()) asker.reject(new Refusal(NO_ANSWER));
  awaited.clear();
  const { least, first, restart, timed } = BACKOFF_MS;
  const isTimed = state.view?.time_control && state.view.status === "playing";
  const most = trustsSockets ? (isTimed ? timed : restart) : BACKOFF_MS.most;
  const backoff = least + Math.random() * (Math.min(most, first * 1.5 ** failures++) - least);
  connectAt = performance.now() + backoff;
  setTimeout(() => performance.now() >= connectAt - 1 && connect(), backoff);
  if (state.connection === "live") update({ connection: "connecting" });
}

/** @param {View} view Without a socket, unless one is on its way. */
function mustPoll(view) {
  const { connection } = state;
  if (connection === "live") return false;
  if (!trustsSockets) return connection === "offline" || isRemote();
  if (connection === "polling" && !socket) return true;
  const isWaitingOnAClock = view.time_control && view.status === "playing" && !view.your_turn;
  const pause = isRestarting() ? TIMED_POLL_MS.restart : TIMED_POLL_MS.usual;
  return isWaitingOnAClock && performance.now() - Math.max(fetchedAt, heardAt) > pause;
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

/** @param {View} view */
function checkSocket(view) {
  const now = performance.now();
  const silence = now - heardAt;
  if (state.connection !== "live") {
    const isKnocking = trustsSockets && socket?.readyState === WebSocket.CONNECTING;
    const patience = isKnocking ? RESTART_MS : SILENCE_MS + ANSWER_MS;
    if (socket && silence > (isQueued ? QUEUE_MS : patience)) hangUp();
    return;
  }
  const mustArrive = view.status === "playing" && !view.you.arrived && !isUnseen();
  const mayPing = now - pingedAt > ANSWER_MS;
  if (toldHidden !== isUnseen() || (mayPing && (mustArrive || silence > SILENCE_MS))) ping();
}

function tick() {
  const { view } = state;
  if (!view) return;
  const open = view.status === "choosing" || view.status === "playing";
  if (!open && minutesUntil(view.expires_at) < 0) return;

  if (performance.now() >= connectAt) connect();
  checkSocket(view);
  if (!refreshing && (mustPoll(view) || isPastADeadline(view))) refresh();
  update();
}

function catchUp() {
  ping(); // On hiding too, since alerts go only to a player who is not looking.
  if (document.hidden) return;
  if (isQueued) dropSocket(); // It may have died in a sleep, and is not expected to speak.
  refresh();
  connect();
}

export function startConnection() {
  connect();
  onOutageChange(followOutage);
  setInterval(tick, TICK_MS);
  document.addEventListener("visibilitychange", catchUp);
  // With no socket, nothing tells this board of moves made on another device.
  onReturn(() => state.connection === "live" || refreshing || refresh());
  addEventListener("online", catchUp);
  addEventListener("offline", () => isRemote() && hangUp());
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
