// A socket that only listens, and that opens again when it closes or falls silent.

import { socketAddress } from "./http.js";
import { noteAnswer, noteClosing } from "./outage.js";

const NOT_ALLOWED = 4403;
const LONGEST_WAIT_MS = 30_000;
// How long a server may take over a socket that it has said is queued.
export const QUEUE_MS = 300_000;

/**
 * @typedef {object} Listener
 * @property {number} silenceMs Longer than the server ever keeps quiet.
 * @property {number} firstWaitMs The most before trying again. It doubles with each failure.
 * @property {(frame: any) => void} onFrame
 * @property {() => void} onRefused It then tries again only when the page wakes.
 */

/**
 * @param {string} path
 * @param {Listener} listener
 */
export function socketFor(path, { silenceMs, firstWaitMs, onFrame, onRefused }) {
  /** @type {WebSocket | undefined} */
  let socket;
  let [failures, timer] = [0, 0];

  /** @param {number} ms */
  function connectIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(connect, ms);
  }

  function connect() {
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
    }
    try {
      socket = new WebSocket(socketAddress(path));
    } catch {
      return; // Sockets are blocked.
    }
    connectIn(silenceMs);
    socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      noteAnswer(frame);
      if (frame.type === "error") return;
      if (frame.type === "queued") return connectIn(QUEUE_MS);
      failures = 0;
      connectIn(silenceMs);
      onFrame(frame);
    };
    socket.onclose = ({ code }) => {
      noteClosing(code);
      if (code !== NOT_ALLOWED) {
        return connectIn(Math.random() * Math.min(LONGEST_WAIT_MS, firstWaitMs * 2 ** failures++));
      }
      clearTimeout(timer);
      onRefused();
    };
  }

  // A socket may have died in a sleep, and another tab may have made or changed the player.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  return { connect, isOpen: () => socket?.readyState === WebSocket.OPEN };
}
