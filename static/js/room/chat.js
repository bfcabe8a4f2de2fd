// The chat panel of an online room.

import { all, byId, fill, make, setText } from "../lib/dom.js";
import { load, save } from "../lib/storage.js";
import { DOUBLE_TAP_MS, guardTaps } from "../lib/tap-guard.js";
import { gettext, npgettext, pgettext } from "../lib/translation.js";
import { announce } from "./announcer.js";
import { followChat, isHeldUp, mountOutbox, outgoing, say, takeBack } from "./chat-messages.js";
import { isUnread } from "./chat-safety.js";
import { can, onChange, screen, state, update } from "./state.js";

/** @import { Refusal } from "../lib/http.js" */
/** @import { Outgoing } from "./chat-messages.js" */
/** @import { Chat, ChatLine } from "./types" */

const NEAR_THE_END_PX = 40;
const READ_KEY = `notes:${state.code}:chat`;

const hasAColumn = matchMedia("(min-width: 79rem) and (min-height: 30.01rem)");

const panel = byId("chat");
const list = byId("chat-lines");
const toggle = byId("chat-toggle");
const error = byId("chat-error");
const field = byId("chat-text", HTMLInputElement);

/** Lines are changed in place, so that only new ones are read out. */
let shown = /** @type {Map<string, HTMLElement>} */ (new Map());
/** The list stays at its newest line unless the player has scrolled back. */
let isAtNewest = true;
let scrolledTo = 0;
/** The player's own choice; until there is one, chat shows only where it covers nothing. */
let opened = /** @type {boolean | null} */ (null);
let readUpTo = Number(load(READ_KEY).readUpTo) || 0;
let lastChat = /** @type {Chat | null} */ (null);

function goToNewest() {
  isAtNewest = true;
  list.scrollTop = list.scrollHeight;
  scrolledTo = list.scrollTop;
}

/** Only scrolling back lets go of the end. A list that shrinks under the keyboard does not. */
function onScroll() {
  const was = isAtNewest;
  if (list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_THE_END_PX) isAtNewest = true;
  else if (list.scrollTop < scrolledTo) isAtNewest = false;
  scrolledTo = list.scrollTop;
  if (isAtNewest && !was) update();
}

/**
 * @param {Outgoing} line
 * @param {(line: Outgoing) => void} edit
 */
function progress(line, edit) {
  if (line.stage !== "unsent") return make("small", {}, " ", gettext("Sending…"));
  const button = make(
    "button",
    { type: "button" },
    state.view?.phrases_only
      ? pgettext("an unsent message", "Remove")
      : pgettext("an unsent message", "Edit"),
  );
  button.addEventListener("click", () => edit(line));
  return make("small", {}, " ", gettext("Not sent."), " ", button);
}

/**
 * @param {ChatLine[]} messages
 * @param {Outgoing[]} outgoing
 * @param {(line: Outgoing) => void} edit Called when the player wants an unsent line back.
 */
function renderLines(messages, outgoing, edit) {
  const rows = [
    ...messages.map((line) => ({ ...line, name: line.key ? `key ${line.key}` : `id ${line.id}` })),
    ...outgoing.map((own) => ({ ...own, name: `key ${own.key}`, mine: true, hidden: false, own })),
  ];
  const before = shown;
  shown = new Map(rows.map(({ name }) => [name, before.get(name) ?? make("p")]));
  for (const [name, element] of before) if (!shown.has(name)) element.remove();

  let changed = false;
  for (const [place, row] of rows.entries()) {
    const element = /** @type {HTMLElement} */ (shown.get(row.name));
    const own = "own" in row ? row.own : null;
    const stage = own ? (own.stage === "unsent" ? "unsent" : "pending") : "sent";
    const speaker = row.mine ? gettext("You") : state.view?.opponent?.name;
    if (list.children[place] !== element) list.insertBefore(element, list.children[place] ?? null);
    fill(element, `${stage} ${row.hidden} ${speaker} ${row.text}`, () => {
      changed = true;
      Object.assign(element.dataset, { mine: row.mine, hidden: row.hidden, stage });
      return [
        make("span", { class: "visually-hidden" }, `${speaker}: `),
        make("bdi", {}, row.text),
        ...(own ? [progress(own, edit)] : []),
      ];
    });
  }
  if (changed && isAtNewest) goToNewest();
}

function mountLines() {
  list.addEventListener("scroll", onScroll);
  new ResizeObserver(() => isAtNewest && goToNewest()).observe(list);
}

/** After the room has expired, the panel is still the way to report. */
function isOffered() {
  return (can("chat") || can("report")) && Boolean(state.view?.traits.chat && state.view.opponent);
}

function isOpen() {
  const beside = can("chat") && hasAColumn.matches && ["play", "result"].includes(screen());
  // With no board there is no column, and it would cover the result's buttons.
  const inTheWay = byId("room").hasAttribute("data-bare");
  return isOffered() && (opened ?? (beside && !inTheWay));
}

/** @param {string} text */
function speak(text) {
  error.textContent = text.trim() ? "" : gettext("Type a message first.");
  if (!text.trim()) return;
  goToNewest();
  say(text);
}

/** @param {Outgoing} line */
function edit(line) {
  field.value = [field.value, line.text].filter(Boolean).join(" ");
  takeBack(line);
  field.focus();
}

/**
 * @param {Refusal} refusal
 * @param {Outgoing} line
 */
function onRefused(refusal, line) {
  error.textContent = refusal.message;
  // It comes back to the box, unless that would mix it up with other lines or go unseen.
  const alone = outgoing().every((other) => other === line || other.stage === "stored");
  if (!alone || field.value || !can("chat") || !isOpen() || state.view?.phrases_only) return;
  field.value = line.text;
  takeBack(line);
}

/** Everything that is keeping the chat quiet, and what no longer is. */
function notes() {
  const { chat, view } = state;
  if (!can("chat")) return [gettext("This room has expired, so its chat is closed.")];
  if (!chat) return [];
  const fromModerators = [...chat.sanctions, ...(chat.lifted ?? []).filter(isUnread)];
  return [
    ...fromModerators.map(({ text }) => text),
    chat.off ? gettext("Your chat is switched off.") : "",
    chat.blocked ? gettext("You have blocked this player. Unblock them to chat.") : "",
    chat.muted ? gettext("You have muted this room.") : "",
    chat.opponent_off
      ? gettext("%(name)s has chat switched off.", { name: view?.opponent?.name })
      : "",
  ].filter(Boolean);
}

/**
 * @param {Chat} before
 * @param {Chat} chat
 */
function onNews(before, chat) {
  const latest = chat.messages.at(-1);
  const isNew = latest && !latest.mine && latest.id > (before.messages.at(-1)?.id ?? 0);
  if (isNew && !isOpen()) {
    announce(gettext("%(name)s says: %(text)s", { name: latest.name, text: latest.text }));
  }
  const freed = before.sanctions.some((was) => !chat.sanctions.some(({ id }) => id === was.id));
  if (freed || before.off !== chat.off || before.blocked !== chat.blocked) error.textContent = "";
}

/** @param {Chat["messages"]} messages */
function renderBadge(messages) {
  const latest = messages.at(-1)?.id ?? 0;
  if (isOpen() && isAtNewest && !document.hidden && latest > readUpTo) {
    readUpTo = latest;
    save(READ_KEY, { readUpTo, savedAt: Date.now() });
  }
  const unread = messages.filter(({ id, mine }) => !mine && id > readUpTo).length;
  const unsent = can("chat") && !isOpen() ? outgoing().filter(isHeldUp).length : 0;
  const news = [
    unsent && npgettext("messages", "%(count)s not sent", "%(count)s not sent", unsent),
    unread && npgettext("messages", "%(count)s unread", "%(count)s unread", unread),
  ].filter(Boolean);
  setText(byId("chat-unread"), unsent ? "!" : `${unread || ""}`);
  toggle.setAttribute("aria-label", [gettext("Chat"), ...news].join(", "));
}

function render() {
  const { chat } = state;
  const open = isOpen();
  toggle.hidden = !isOffered();
  panel.hidden = !open;
  toggle.setAttribute("aria-expanded", String(open));
  byId("room").dataset.chat = String(open);
  const covers = open && getComputedStyle(panel).position === "absolute";
  byId("dock").inert = byId("result").inert = covers;
  byId("stage").inert = covers && panel.offsetLeft < byId("stage").offsetWidth / 2;

  const said = notes();
  fill(byId("chat-note"), said.join("\n"), () => said.map((text) => make("span", {}, `${text} `)));
  const isSilent = !can("chat") || Boolean(chat?.off || chat?.blocked);
  byId("chat-phrases").hidden = isSilent;
  byId("chat-form").hidden = isSilent || Boolean(state.view?.phrases_only);
  if (open) renderLines(chat?.messages ?? [], can("chat") ? outgoing() : [], edit);
  renderBadge(chat?.messages ?? []);
  if (!chat) return;
  if (lastChat && chat !== lastChat) onNews(lastChat, chat);
  lastChat = chat;
}

/** @param {boolean} open */
function show(open) {
  opened = open;
  const hadFocus = panel.contains(document.activeElement);
  goToNewest();
  update();
  // A second tap on Close would land on what the panel was covering.
  if (!open) guardTaps(byId("room"), DOUBLE_TAP_MS);
  // On a phone, focusing the field would raise the keyboard over what there is to read.
  const mayType = field.offsetParent && matchMedia("(pointer: fine)").matches;
  if (open) (mayType ? field : byId("chat-title")).focus();
  else if (hadFocus) byId("headline").focus();
}

export function mountChat() {
  mountLines();
  mountOutbox(onRefused);
  toggle.addEventListener("click", () => show(!isOpen()));
  byId("chat-close").addEventListener("click", () => show(false));
  panel.addEventListener("keydown", ({ key }) => key === "Escape" && show(false));
  byId("chat-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = field.value;
    field.value = "";
    speak(text);
  });
  for (const button of all("#chat-phrases button")) {
    // Read before a page translator changes it, or strangers could not send it.
    const phrase = button.textContent ?? "";
    button.addEventListener("click", () => speak(phrase));
  }
  addEventListener("resize", render);
  // Firefox announces a resize before this query has its new answer.
  hasAColumn.addEventListener("change", render);
  onChange(render);
  followChat();
}
