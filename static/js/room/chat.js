// The chat panel of an online room.

import { byId, closest, fill, make, setText } from "../dom.js";
import { Refusal, request } from "../http.js";
import { load, save } from "../storage.js";
import { announce } from "./announcer.js";
import { onFrame, send } from "./link.js";
import { can, onChange, screen, state, update } from "./state.js";

/** @import { Chat, ChatLine, Command } from "./types" */

const READ_KEY = `notes:${state.code}:chat`;
const hasAColumn = matchMedia("(min-width: 79rem) and (min-height: 30.01rem)");

const panel = byId("chat");
const toggle = byId("chat-toggle");
const lines = byId("chat-lines");
const field = byId("chat-text", HTMLInputElement);

/** The player's own choice; until there is one, chat shows only where it covers nothing. */
let opened = /** @type {boolean | null} */ (null);
let readUpTo = Number(load(READ_KEY).readUpTo) || 0;
/** A line that got no answer keeps its key, so that sending it again cannot double it. */
let unanswered = { text: "", key: "" };
let fetching = false;

export function retryKey() {
  return Math.random().toString(36).slice(2);
}

function isOpen() {
  const beside = hasAColumn.matches && ["play", "result"].includes(screen());
  return can("chat") && Boolean(state.view?.opponent) && (opened ?? beside);
}

/** @param {Chat} chat */
function accept(chat) {
  const before = state.chat;
  if (before && chat.as_of < before.as_of) return;
  update({ chat });
  const latest = chat.messages.at(-1);
  const isNew = before && latest && !latest.mine && latest.id > (before.messages.at(-1)?.id ?? 0);
  if (isNew && !isOpen()) announce(`${latest.name} says: ${latest.text}`);
}

async function fetchChat() {
  if (!can("chat") || fetching) return;
  fetching = true;
  const chat = await request(`/api/games/${state.code}/messages`).catch(() => null);
  fetching = false;
  if (chat) accept(chat);
}

/**
 * @param {Command} command
 * @param {HTMLElement} errorLine Where a refusal is shown.
 * @returns {Promise<boolean>} Whether it was accepted.
 */
export async function sendChatCommand(command, errorLine) {
  errorLine.textContent = "";
  try {
    await send(command);
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    errorLine.textContent = error.message;
    return false;
  }
}

/** @param {string} text */
async function say(text) {
  const line = (unanswered = text === unanswered.text ? unanswered : { text, key: retryKey() });
  const sent = await sendChatCommand({ type: "chat", ...line }, byId("chat-error"));
  if (sent && unanswered === line) unanswered = { text: "", key: "" };
  return sent;
}

/** @param {SubmitEvent} event */
async function sendTyped(event) {
  event.preventDefault();
  const text = field.value;
  field.value = "";
  // A refused line comes back, ahead of anything typed since.
  if (!(await say(text))) field.value = [text, field.value].filter(Boolean).join(" ");
}

/** @param {ChatLine[]} messages Lines are changed in place, so that only new ones are read out. */
function renderLines(messages) {
  const atEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 40;
  const ids = messages.map(({ id }) => `line-${id}`);
  for (const line of [...lines.children]) if (!ids.includes(line.id)) line.remove();
  for (const [place, { name, mine, text, hidden }] of messages.entries()) {
    let line = document.getElementById(ids[place]);
    if (!line) {
      line = make("p", { id: ids[place], "data-mine": `${mine}` });
      lines.insertBefore(line, lines.children[place] ?? null);
      if (atEnd || mine) queueMicrotask(() => (lines.scrollTop = lines.scrollHeight));
    }
    line.dataset.hidden = `${hidden}`;
    fill(line, text, () => [
      make("span", { class: "visually-hidden" }, `${mine ? "You" : name}: `),
      make("bdi", {}, text),
    ]);
  }
}

/** @param {Chat} chat */
function note({ off, blocked, muted, opponent_off, sanctions }) {
  if (sanctions.length) return sanctions[0].text;
  if (off) return "Your chat is switched off.";
  if (blocked) return "You have blocked this player.";
  if (muted) return "You have muted this room.";
  return opponent_off ? `${state.view?.opponent?.name} has chat switched off.` : "";
}

function render() {
  const { chat, view } = state;
  const open = isOpen();
  toggle.hidden = !can("chat") || !view?.opponent;
  panel.hidden = !open;
  byId("room").dataset.chat = toggle.ariaExpanded = String(open);
  const covers = open && getComputedStyle(panel).position === "absolute";
  byId("dock").inert = byId("result").inert = covers;
  byId("stage").inert = covers && panel.offsetLeft < byId("stage").offsetWidth / 2;
  if (!chat) return;

  if (open) renderLines(chat.messages);
  setText(byId("chat-note"), note(chat));
  byId("chat-form").hidden = byId("chat-phrases").hidden = chat.off;
  const latest = chat.messages.at(-1)?.id ?? 0;
  if (open && !document.hidden && latest > readUpTo) {
    readUpTo = latest;
    save(READ_KEY, { readUpTo, savedAt: Date.now() });
  }
  const unread = chat.messages.filter(({ id, mine }) => !mine && id > readUpTo).length;
  setText(byId("chat-unread"), unread ? `${unread}` : "");
  toggle.ariaLabel = unread ? `Chat, ${unread} unread` : "Chat";
}

/** @param {boolean} open */
function show(open) {
  opened = open;
  const hadFocus = panel.contains(document.activeElement);
  update();
  lines.scrollTop = lines.scrollHeight;
  // On a phone, focusing the field would raise the keyboard over what there is to read.
  if (open) (matchMedia("(pointer: fine)").matches ? field : byId("chat-title")).focus();
  else if (hadFocus) byId("headline").focus();
}

export function mountChat() {
  onFrame("chat", accept);
  onFrame("fetched", fetchChat);
  toggle.addEventListener("click", () => show(!isOpen()));
  byId("chat-close").addEventListener("click", () => show(false));
  panel.addEventListener("keydown", ({ key }) => key === "Escape" && show(false));
  byId("chat-form").addEventListener("submit", sendTyped);
  byId("chat-phrases").addEventListener("click", (event) => {
    const phrase = closest(event, "button")?.textContent;
    if (phrase) say(phrase);
  });
  addEventListener("resize", render);
  onChange(render);
  fetchChat();
}
