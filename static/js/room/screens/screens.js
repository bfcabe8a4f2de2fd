// Which screen is showing, and the status bar above it.

import { all, byId, closest, fill, make } from "../../dom.js";
import { outageInBrief } from "../../reach.js";
import { DOUBLE_TAP_MS, settle } from "../../settle.js";
import { status } from "../messages/wording.js";
import { isRemote, minutesUntil, onChange, screen, state, update } from "../state.js";
import { writeLine } from "./lines.js";

const CONNECTION_NAMES = {
  connecting: "Connecting",
  live: "Live",
  polling: "Connected",
};

const TOOL_PROMPTS = {
  mark: "Marking: tap keys to highlight them.",
  why: "Why? Tap a proven or ruled-out letter.",
};

const MESSAGE_MS = 5000;
let messageTimer = 0;

const room = byId("room");
const parts = all("[data-screens]");

function renderStatus() {
  const { view, connection, tool } = state;
  const { headline, detail, tone } = status();
  byId("status").dataset.tone = tone;
  writeLine(byId("headline"), headline);
  writeLine(byId("detail"), tool ? TOOL_PROMPTS[tool] : detail);
  const matters = view && isRemote() && minutesUntil(view.expires_at) > 0;
  const settled = screen() === "result" && connection !== "offline";
  const shown = (matters && !settled) || connection === "offline" ? connection : null;
  const name = shown === "offline" ? outageInBrief() : shown ? CONNECTION_NAMES[shown] : "";
  fill(byId("connection"), name, () => (shown ? [make("span", { "data-link": shown }, name)] : []));
}

function renderMessage() {
  const message = state.message || (screen() === "choose" ? state.question : "");
  fill(byId("toast"), message, () => {
    clearTimeout(messageTimer);
    if (!message) return [];
    messageTimer = setTimeout(() => state.sending || update({ message: "" }), MESSAGE_MS);
    return [make("span", {}, message)];
  });
}

function renderScreen() {
  const current = screen();
  // A game that never began has no guesses to show.
  const bare = current === "result" && !state.view?.result?.opponent_secret && !state.view?.race;
  room.toggleAttribute("data-bare", bare);
  if (room.dataset.screen === current) return;
  const first = room.hidden;
  const uncovering = room.dataset.screen === "cover";
  const wereHidden = all("section[data-screens][hidden]");
  room.hidden = false;
  room.dataset.screen = current;
  for (const part of parts) part.hidden = !part.dataset.screens?.split(" ").includes(current);
  byId("status").hidden = current === "cover";
  byId("stage").hidden = current === "cover" || bare;
  for (const panel of wereHidden) {
    if (!panel.hidden) settle(panel, uncovering ? DOUBLE_TAP_MS : undefined);
  }

  // Focus must not be left on something that has just gone.
  const focused = document.activeElement;
  if (current === "cover") byId("uncover").focus();
  else if (!first && (focused === document.body || focused?.closest("[hidden]"))) {
    byId("headline").focus();
  }
}

export function mountScreens() {
  byId("headline").tabIndex = -1;
  // A tap or click does not leave the focus on a button, so Enter goes on meaning "send".
  document.addEventListener("mousedown", (event) => {
    if (!closest(event, "button") || closest(event, "dialog, #chat")) return;
    event.preventDefault();
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && focused.id !== "word") focused.blur();
  });
  onChange(renderStatus);
  onChange(renderMessage);
  onChange(renderScreen);
}
