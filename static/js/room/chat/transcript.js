// Keeping `state.chat` up to date. The server sends only the lines after the cursor that it holds.

import { Refusal, request } from "../../http.js";
import { onFrame } from "../server/link.js";
import { can, state, update } from "../state.js";

/** @import { Chat } from "../types" */

const KEPT_LINES = 100;
const RETRY_MS = 2500;
const SANCTION_CHECK_MS = 60_000;

let wanted = false;
let fetching = false;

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
    if (error.isWorthRetrying && state.connection === "live") setTimeout(fetchChat, RETRY_MS);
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
