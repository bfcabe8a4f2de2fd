// The line to the server: a websocket where there can be one, and HTTP whenever there is not.

import { setServerTime } from "../../clock.js";
import { NO_ANSWER, Refusal, request } from "../../http.js";
import { isRemote, minutesUntil, state, update } from "../state.js";

/** @import { Command, View } from "../types" */

const TICK_MS = 2500;
const PING_MS = 10_000;
const ANSWER_MS = 5000;
// Clocks move without a new version, so even a healthy socket asks again now and then.
const REFRESH_MS = 60_000;
const RETRY_WAITS_MS = [500, 1500];
// A restarted server must not meet every page at once, so even the first wait is drawn from a wide
// range. HTTP carries the game meanwhile.
const BACKOFF_MS = { least: 250, first: 4000, most: 15_000 };
const SHUT_OUT = ["not_found", "not_seated", "room_full", "expired", "cancelled", "sign_in_needed"];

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
let pingedAt = -Infinity;
let refreshedAt = performance.now();
let refreshing = false;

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
  for (const wait of RETRY_WAITS_MS) {
    try {
      return await sendOnce(command);
    } catch (error) {
      if (!(error instanceof Refusal && error.isWorthRetrying)) throw error;
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
  return sendOnce(command);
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
    const view = await request(address, command);
    if (state.connection !== "live") state.connection = "polling";
    listeners.state({ view });
    listeners.fetched?.(null);
    return view;
  } catch (error) {
    // There is no seat for this browser, and the server's own page says why.
    const seatless = !command || !state.view;
    if (seatless && error instanceof Refusal && SHUT_OUT.includes(error.code)) location.reload();
    const lost = error instanceof Refusal && error.isWorthRetrying;
    if (lost && state.connection !== "live") update({ connection: "offline" });
    throw error;
  }
}

/** @param {Record<string, string>} [options] */
function query(options) {
  const parameters = new URLSearchParams(options);
  // So that no clock starts against someone who has not seen the game begin.
  if (document.hidden || state.idle) parameters.set("hidden", "");
  // With no socket, only this tells the server that no alert is needed.
  else if (!options && isRemote() && state.connection !== "live") parameters.set("polling", "");
  return `${parameters}` && `?${parameters}`;
}

export async function refresh() {
  if (!state.view) return;
  refreshedAt = performance.now();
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
  socket?.send(JSON.stringify({ ...command, id }));
  // A socket can die without ever saying so.
  setTimeout(() => awaited.has(id) && hangUp(), ANSWER_MS);
  return new Promise((resolve, reject) => awaited.set(id, { resolve, reject }));
}

async function ping() {
  if (state.connection !== "live") return;
  pingedAt = performance.now();
  const pong = await ask({ type: "ping", hidden: document.hidden || state.idle }).catch(() => null);
  if (!pong || !state.view) return;
  setServerTime(pong.now);
  const { version, opponent } = state.view;
  if (pong.version > version || (opponent && opponent.present !== pong.opponent_present)) {
    await refresh();
  }
}

function connect() {
  if (socket || !state.view || !isRemote() || minutesUntil(state.view.expires_at) < 0) return;
  const options = query({ chat_since: state.chat?.cursor ?? "" });
  const address = `${location.origin.replace("http", "ws")}/ws/games/${state.code}${options}`;
  let opening;
  try {
    opening = socket = new WebSocket(address);
  } catch {
    hangUp();
    return;
  }
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  // The next tick polls. Asking at once would bring every page of a stopped server together.
  socket.onclose = ({ code }) => (isRefusal(code) ? hangUp() : dropSocket());
  setTimeout(() => socket === opening && state.connection !== "live" && hangUp(), 2 * ANSWER_MS);
}

/** @param {any} frame */
function hear(frame) {
  const before = state.view?.status;
  if (frame.type === "state") {
    failures = 0;
    refreshedAt = performance.now();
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

/** @param {number} closeCode 4000 plus an HTTP status, where the server gave a reason. */
function isRefusal(closeCode) {
  return closeCode >= 4400 && closeCode < 4500;
}

function hangUp() {
  dropSocket();
  refresh();
}

function dropSocket() {
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }
  for (const asker of awaited.values()) asker.reject(new Refusal(NO_ANSWER));
  awaited.clear();
  const { least, first, most } = BACKOFF_MS;
  const backoff = least + Math.random() * (Math.min(most, first * 1.5 ** failures++) - least);
  connectAt = performance.now() + backoff;
  setTimeout(() => performance.now() >= connectAt - 1 && connect(), backoff);
  if (state.connection === "live") update({ connection: "connecting" });
}

function tick() {
  const { view, connection } = state;
  if (!view) return;
  const now = performance.now();
  const expired = minutesUntil(view.expires_at) < 0;
  const open = view.status === "choosing" || view.status === "playing";
  if (expired && !open) return;

  if (now >= connectAt) connect();
  const waitingToClaim = !view.your_turn && !view.can.includes("claim");
  // An arrival brings no new version.
  const awaitsArrival = view.status === "playing" && view.opponent?.arrived === false;
  const refreshMs = awaitsArrival && view.opponent?.present ? PING_MS : REFRESH_MS;
  const due =
    expired ||
    connection === "offline" ||
    (isRemote() && connection !== "live") ||
    (waitingToClaim && minutesUntil(view.claimable_at) < 0) ||
    (!view.can.includes("cancel") && minutesUntil(view.cancellable_at) < 0) ||
    (isRemote() && open && now - refreshedAt > refreshMs);
  if (due && !refreshing) refresh();
  else if (now - pingedAt >= (view.opponent?.present === false ? PING_MS / 2 : PING_MS)) ping();
  update();
}

function catchUp() {
  ping(); // On hiding too, since alerts go only to a player who is not looking.
  if (document.hidden) return;
  refresh();
  connect();
}

export function startLink() {
  connect();
  setInterval(tick, TICK_MS);
  document.addEventListener("visibilitychange", catchUp);
  addEventListener("online", catchUp);
  addEventListener("offline", () => isRemote() && hangUp());
}
