// Keeping `state.chat` up to date, and sending the player's lines that are not in it yet.

import { byId } from "../lib/dom.js";
import { Refusal, request } from "../lib/http.js";
import { load, save } from "../lib/storage.js";
import { ngettext } from "../lib/translation.js";
import { onFrame, send } from "./connection.js";
import { can, onChange, state, update } from "./state.js";

/** @import { Chat } from "./types" */

/**
 * @typedef {object} Outgoing
 * @property {string} text
 * @property {string} key Makes sending it again harmless, and comes back with the stored line.
 * @property {"waiting" | "stored" | "unsent"} stage
 * @property {boolean} [hasFailed] An attempt to send it has failed.
 */

const KEPT_LINES = 100;
const REFETCH_MS = 2500;
const SANCTION_CHECK_MS = 60_000;
const RESEND_MS = 1500;
const PUSH_MS = 1000;

let wanted = false;
let fetching = false;

/** @type {Outgoing[]} */
let queue = [];
let sending = false;
/** @type {(refusal: Refusal, line: Outgoing) => void} */
let onRefused = () => {};

/**
 * Text far over the limit would be refused for its size in bytes, before the server counted it.
 * @param {string} typed
 * @param {"message" | "reason"} what
 * @returns {string} The text to send.
 */
export function withinLength(typed, what) {
  const longest = Number(byId("chat").dataset.longest);
  const text = typed.trim();
  const { length } = [...text];
  if (length <= longest) return text;
  const message =
    what === "reason"
      ? ngettext(
          "A reason may be %(count)s character at most, and that is %(length)s.",
          "A reason may be %(count)s characters at most, and that is %(length)s.",
          longest,
          { length },
        )
      : ngettext(
          "A message may be %(count)s character at most, and that is %(length)s.",
          "A message may be %(count)s characters at most, and that is %(length)s.",
          longest,
          { length },
        );
  throw new Refusal({ code: "too_long", message });
}

function heldCursor() {
  return state.chat?.cursor ?? "";
}

/** @param {Chat} chat Whole, or what follows the held cursor. */
function accept(chat) {
  const before = state.chat;
  if (!before || !chat.since) return update({ chat });
  const messages = [...before.messages, ...chat.messages].slice(-KEPT_LINES);
  update({ chat: { ...before, ...chat, messages } });
}

/** @param {Chat} chat */
function hear(chat) {
  if (!chat.since || chat.since === heldCursor()) accept(chat);
  else if (chat.cursor !== heldCursor()) fetchChat();
}

/** The server sends only the lines after the cursor that is held. */
export async function fetchChat() {
  wanted = true;
  if (fetching) return;
  fetching = true;
  try {
    while (wanted && can("chat")) {
      wanted = false;
      const since = heldCursor();
      const chat = await request(`/api/games/${state.code}/messages?since=${since}`);
      // A frame may have come meanwhile, and there is no telling which of the two is newer.
      if (since === heldCursor()) accept(chat);
      else if (chat.cursor !== heldCursor()) wanted = true;
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // Without a socket, the next poll asks again.
    if (error.isWorthRetrying && state.connection === "live") setTimeout(fetchChat, REFETCH_MS);
  } finally {
    fetching = false;
  }
}

export function followChat() {
  onFrame("chat", hear);
  onFrame("fetched", fetchChat);
  // A sanction counts down and runs out with no push.
  setInterval(() => state.chat?.sanctions.length && fetchChat(), SANCTION_CHECK_MS);
  fetchChat();
}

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

/** One at a time, so that they keep their order. */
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
  if (line.stage === "waiting") await new Promise((resolve) => setTimeout(resolve, RESEND_MS));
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
