// The player's lines that are not in the chat yet. They go out one at a time, so they keep order.

import { Refusal } from "../../http.js";
import { load, save } from "../../storage.js";
import { send } from "../server/link.js";
import { onChange, state, update } from "../state.js";
import { withinLength } from "./length.js";
import { fetchChat } from "./transcript.js";

/**
 * @typedef {object} Outgoing
 * @property {string} text
 * @property {string} key Makes sending it again harmless, and comes back with the stored line.
 * @property {"waiting" | "stored" | "unsent"} stage
 * @property {boolean} [hasFailed] An attempt to send it has failed.
 */

const RETRY_MS = 1500;
const PUSH_MS = 1000;

/** @type {Outgoing[]} */
let queue = [];
let sending = false;
/** @type {(refusal: Refusal, line: Outgoing) => void} */
let onRefused = () => {};

export function retryKey() {
  return Math.random().toString(36).slice(2);
}

export function outgoing() {
  return queue;
}

/** @param {Outgoing} line */
export function isHeldUp({ stage, hasFailed }) {
  return stage === "unsent" || (stage === "waiting" && Boolean(hasFailed));
}

function storageKey() {
  return `notes:${state.code}:${state.view?.you.seat}:unsent`;
}

/** @param {Outgoing[]} lines */
function keep(lines) {
  queue = lines;
  save(storageKey(), {
    lines: queue.filter(({ stage }) => stage !== "stored"),
    savedAt: Date.now(),
  });
}

/** @param {string} text */
export function say(text) {
  keep([...queue, { text, key: retryKey(), stage: "waiting" }]);
  update();
  if (!sending) sendAll();
}

/** @param {Outgoing} line */
export function takeBack(line) {
  keep(queue.filter((other) => other !== line));
  update();
}

async function sendAll() {
  sending = true;
  try {
    for (let line; (line = queue.find(({ stage }) => stage === "waiting"));) await attempt(line);
  } finally {
    sending = false;
  }
}

/** @param {Outgoing} line */
async function attempt(line) {
  let refusal = null;
  try {
    await send({ type: "chat", text: withinLength(line.text, "message"), key: line.key });
    line.stage = "stored";
    // Its push may be lost. And a mute that has run out sends none, so it may still be showing.
    setTimeout(
      () => (queue.includes(line) || state.chat?.sanctions.length) && fetchChat(),
      PUSH_MS,
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refusal = error;
    line.hasFailed = true;
    if (!error.isWorthRetrying && error.code !== "rate_limited") line.stage = "unsent";
  }
  keep(queue);
  if (refusal && line.stage === "unsent" && queue.includes(line)) onRefused(refusal, line);
  update();
  if (line.stage === "waiting") await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
}

function dropWhatHasLanded() {
  const { chat } = state;
  const left = queue.filter(
    ({ key, stage }) =>
      !chat?.messages.some((line) => line.key === key) && !(chat?.off && stage === "stored"),
  );
  if (left.length < queue.length) keep(left);
}

/** @param {typeof onRefused} listener Told of a line that the server will not take. */
export function mountOutbox(listener) {
  onRefused = listener;
  // What was waiting when the page closed may be hours old, so it is not sent unasked.
  const { lines } = load(storageKey());
  queue = (Array.isArray(lines) ? lines : [])
    .filter((line) => typeof line?.text === "string" && typeof line.key === "string")
    .map(({ text, key }) => ({ text, key, stage: "unsent" }));
  onChange(dropWhatHasLanded);
}
