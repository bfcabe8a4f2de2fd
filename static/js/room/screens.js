// Which screen is showing, and the status bar above it.

import { all, byId, closest, fill, make } from "../lib/dom.js";
import { outageInBrief } from "../lib/outage.js";
import { DOUBLE_TAP_MS, guardTaps } from "../lib/tap-guard.js";
import { gettext, pgettext } from "../lib/translation.js";
import { isRemote, minutesUntil, onChange, screen, state, update } from "./state.js";
import { withLanguage } from "./word-set.js";
import { realWordButton } from "./word-votes.js";
import { status } from "./wording.js";

const CONNECTION_NAMES = {
  connecting: pgettext("connection", "Connecting"),
  live: pgettext("connection", "Live"),
  polling: pgettext("connection", "Connected"),
};
const TOOL_PROMPTS = {
  mark: gettext("Marking: tap keys to highlight them."),
  why: gettext("Why? Tap a proven or ruled-out letter."),
};
const MESSAGE_MS = 5000;
const MESSAGE_WITH_BUTTON_MS = 20_000;

const room = byId("room");
const parts = all("[data-screens]");

let messageTimer = 0;

/**
 * Where a line begins with the opponent's name, it is the name that is cut short to fit.
 * @param {HTMLElement} line
 * @param {string} text
 */
export function writeLine(line, text) {
  const name = state.view?.opponent?.name ?? "";
  const rest = text.slice(name.length);
  const isAboutThem = text.startsWith(name) && /^[\s’:]/.test(rest);
  fill(line, text, () =>
    isAboutThem ? [make("bdi", {}, name), make("span", {}, rest)] : withLanguage(text),
  );
}

function renderStatus() {
  const { view, connection, tool } = state;
  const { headline, detail, tone } = status();
  Object.assign(byId("status").dataset, { tone, grade: view?.verdict?.grade ?? "" });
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
    const button = realWordButton(message);
    messageTimer = setTimeout(
      () => state.sending || button?.matches(":focus") || update({ message: "" }),
      button ? MESSAGE_WITH_BUTTON_MS : MESSAGE_MS,
    );
    return [make("span", {}, ...withLanguage(message), ...(button ? [" ", button] : []))];
  });
}

function renderScreen() {
  const [current, view] = [screen(), state.view];
  // A game that never began has no guesses to show.
  const bare =
    current === "result" && !view?.result?.opponent_secret && !view?.race && !view?.traits.quizzed;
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
    if (!panel.hidden) guardTaps(panel, uncovering ? DOUBLE_TAP_MS : undefined);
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
