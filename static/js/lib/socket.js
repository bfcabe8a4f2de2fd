// How a page follows something that changes: by a socket that opens again when it closes or falls
// silent, and by polling where that does not work. benchmarks/load/pages.py copies these rules.
//
// When the server closes a live socket, every other page may have lost its own. So the page is then
// "returning": it waits its turn, gives a handshake time, and hardly polls. Only a page with time
// running, an "urgent" one, hurries.

import { noteAnswer, noteClosing, outage } from "./outage.js";
import { PAGE_LANGUAGE } from "./translation.js";

const NOT_ALLOWED = 4403;
const COME_BACK = 4503;
// The longest wait for the next socket. Each is drawn at random, from half a second up.
const WAIT_MS = { urgent: 1000, first: 4000, most: 15_000 };
// How long a first frame may take. A frozen server takes connections, and answers none.
const OPENING_MS = { urgent: 3000, usual: 60_000, queued: 300_000 };
// How late a keep-alive may be.
const LATE_MS = { urgent: 4000, usual: 10_000 };
// Between a returning page's polls, and before the first if the server said that it was stopping.
const REST_MS = { usual: 10_000, restart: 30_000 };
const GESTURE_GAP_MS = 2000;

/**
 * @typedef {object} Follower
 * @property {() => string} path Empty while there is nothing to follow.
 * @property {number} aliveMs How often the server says something.
 * @property {(frame: any) => void} onFrame
 * @property {() => boolean} [isUrgent]
 * @property {() => void} [poll] Fetches over HTTP what a socket would have brought.
 * @property {number} [pollMs]
 * @property {() => void} [onLost] A live socket has gone.
 * @property {() => void} [onRefused] It then tries again only when the page wakes.
 * @property {(message: string) => void} [onLimit] A socket was one too many. It tries again later.
 * @property {boolean} [pings] The page tests a live socket on waking, so it need not be replaced.
 */

/** @param {Follower} follower */
export function socketFor(follower) {
  const { path, aliveMs, onFrame, isUrgent, poll, pollMs, onLost, onRefused, pings } = follower;
  /** @type {WebSocket | null} */
  let socket = null;
  let [isLive, isReturning] = [false, false];
  let [failures, timer, triedAt, connectAt, pollAt] = [0, 0, 0, 0, 0];

  /**
   * A socket is always either awaited or due, so one timer serves for both.
   * @param {number} ms
   * @param {() => void} act
   */
  function after(ms, act) {
    clearTimeout(timer);
    timer = setTimeout(act, ms);
  }

  /** Opens a socket now, unless there is one or the server has asked for a wait. */
  function connect() {
    const now = performance.now();
    const address = !socket && path();
    if (!address) return;
    if (now < connectAt) return after(connectAt - now, connect);
    triedAt = now;
    const url = new URL(address, location.origin.replace("http", "ws"));
    url.searchParams.set("lang", PAGE_LANGUAGE);
    if (isReturning && isUrgent?.()) url.searchParams.set("urgent", "");
    try {
      socket = new WebSocket(url);
    } catch {
      return; // Sockets are blocked.
    }
    after(patience(), hangUp);
    socket.onmessage = ({ data }) => hear(JSON.parse(data));
    socket.onclose = ({ code }) => onClose(code);
  }

  /** A crowd that gave up its places and polled would keep the server busy for good. */
  function patience() {
    const { urgent, usual, queued } = OPENING_MS;
    if (isReturning) return isUrgent?.() ? usual : queued;
    return isUrgent?.() ? Math.min(usual, urgent * (failures + 1)) : usual;
  }

  /** @param {any} frame */
  function hear(frame) {
    noteAnswer(frame);
    if (frame.type === "queued") {
      isReturning = true;
      pollAt = performance.now() + REST_MS.restart;
      return after(OPENING_MS.queued, hangUp);
    }
    if (frame.type !== "error") [isLive, isReturning, failures] = [true, false, 0];
    else if (!frame.reply_to) {
      const { code, message, retry_after: seconds = 0 } = frame.error;
      connectAt = performance.now() + seconds * 1000;
      if (code === "rate_limited") follower.onLimit?.(message);
    }
    onFrame(frame);
    if (isLive) after(aliveMs + (isUrgent?.() ? LATE_MS.urgent : LATE_MS.usual), hangUp);
  }

  /** @param {number} code 4000 plus an HTTP status, where the server gave a reason. */
  function onClose(code) {
    const isGoodbye = code === COME_BACK;
    noteClosing(isGoodbye, isLive);
    if (code === NOT_ALLOWED && onRefused) {
      close();
      return onRefused();
    }
    if (code >= 4400 && code < 4500) return hangUp();
    if (isLive) {
      isReturning = true;
      pollAt = performance.now() + (isGoodbye ? REST_MS.restart : 0);
      return retry(isGoodbye);
    }
    // Sockets keep failing although requests are answered, so something blocks them.
    if (failures && !outage()) isReturning = false;
    retry();
    pollIfDue();
  }

  /** Gives up a socket that does not answer. That says nothing of other pages, so this one polls. */
  function hangUp() {
    isReturning = false;
    retry();
    poll?.();
  }

  function retry(isRestart = false) {
    if (!isLive) failures++;
    const { urgent, first, most } = WAIT_MS;
    const usual = isRestart ? most : Math.min(most, first * 2 ** failures);
    const longest = isUrgent?.() && (isReturning || failures < 3) ? urgent : usual;
    close();
    after(urgent / 2 + Math.random() * (longest - urgent / 2), connect);
  }

  function close() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
    if (!isLive) return;
    isLive = false;
    onLost?.();
  }

  function pollIfDue() {
    if (isLive || (isReturning && performance.now() < pollAt)) return;
    pollAt = performance.now() + REST_MS.usual;
    poll?.();
  }

  /** A socket may have died in a sleep, and another tab may have made or changed the player. */
  function wake() {
    if (!(isLive && pings)) close();
    connect();
  }

  /** Somebody who is at the page does not wait their turn. */
  function onGesture() {
    if (isReturning && performance.now() - triedAt > GESTURE_GAP_MS) connect();
  }

  if (poll) setInterval(() => (!isReturning || isUrgent?.()) && pollIfDue(), pollMs);
  document.addEventListener("visibilitychange", () => document.hidden || wake());
  addEventListener("online", wake);
  addEventListener("offline", () => socket && hangUp());
  for (const gesture of ["pointerdown", "keydown"]) addEventListener(gesture, onGesture);
  return {
    connect,
    close,
    hangUp,
    isLive: () => isLive,
    isReturning: () => isReturning,
    /** @param {object} frame */
    send: (frame) => socket?.send(JSON.stringify(frame)),
  };
}
